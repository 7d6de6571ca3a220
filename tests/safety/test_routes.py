"""Every route, given what no database can hold."""

import re
from itertools import product

import lxml.html
import pytest
from django.db import transaction

from tests.web.routes import populate

NUMBERS = [str(2**63), "9" * 5000, "²"]
QUERY_KEYS = "page page_size from have revids campaign threshold"
PAGED = {"back", "label", "history", "quality", "api-log", "scores", "wikilabels-form"}


@pytest.fixture
def site(make_campaign, join, client_of):
    site = populate(make_campaign, join)
    site.client = client_of(site.users["site admin"], raise_request_exception=False)
    del site.urls["sign-out"], site.urls["leave"]
    return site


def crashed(response):
    if response.streaming:
        b"".join(response.streaming_content)
    return response.status_code == 500


def test_huge_ids_and_nul_in_an_address_are_turned_away(site):
    urls = [
        f"{url[: number.start()]}{odd}{url[number.end() :]}"
        for url in site.urls.values()
        for number in re.finditer(r"(?<=/)(\d+|testwiki|spent)(?=/)", url)
        for odd in [2**63 if number[0].isdecimal() else "a%00"]
    ]
    assert len(urls) > 50
    statuses = {url: site.client.get(url).status_code for url in urls}
    assert {url: status for url, status in statuses.items() if status == 500} == {}
    assert statuses[f"/campaigns/{2**63}/label/"] == 404
    assert {site.client.get(url, {"q": "\0"}).status_code for url in site.urls.values()} == {400}


def test_odd_numbers_in_queries_and_forms_crash_nothing(site):
    crashes = []
    for name, url in site.urls.items():
        forms = [("get", url, dict.fromkeys(QUERY_KEYS.split(), ""))] * (name in PAGED)
        for method, target, fields in [*forms, *forms_on(site.client.get(url), url)]:
            keys = [key for key, value in fields.items() if value.isdecimal()]
            groups = [[key] for key in keys] if method == "post" else [list(fields)]
            for group, number in product(groups, NUMBERS):
                with transaction.atomic():
                    sent = fields | dict.fromkeys(group, number)
                    if crashed(getattr(site.client, method)(target, sent)):
                        crashes.append((name, group, number[:20]))
                    transaction.set_rollback(True)
    assert crashes == []


def test_an_answer_to_an_impossible_task_is_refused_with_a_receipt(volunteer, client_of):
    url, client = f"/campaigns/{volunteer.campaign_id}/answer/", client_of(volunteer)
    for task in [2**63 - 1, -(2**64), "\0", *NUMBERS]:
        fields = {"task": task, "volunteer": volunteer.user_id, "skip": 1, "save_id": "a" * 32}
        reply = client.post(url, fields, headers={"HX-Request": "true"})
        assert (reply.status_code, reply["Winnow-Receipt"]) == (400, "refused")


def test_nul_in_a_cookie_signs_nobody_in(db, client):
    assert client.get("/", HTTP_COOKIE=r'winnow_session="abcdefgh\000"').status_code == 302


def forms_on(response, url):
    """Each form, once for each of its named buttons."""
    if response.status_code != 200 or "html" not in response["Content-Type"]:
        return
    seen = set()
    for form in lxml.html.fromstring(response.content).xpath("//main//form"):
        fields = dict(form.form_values())
        fields |= {
            name: "1"
            for name in form.xpath(".//input[@type='number']/@name")
            if not fields.get(name)
        }
        for button in form.xpath(".//button[@name]") or [None]:
            pressed = {} if button is None else {button.get("name"): button.get("value", "")}
            if (shape := (*fields, re.sub(r"\d", "", str(pressed)))) not in seen:
                seen.add(shape)
                yield form.method.lower(), form.action or url, fields | pressed
