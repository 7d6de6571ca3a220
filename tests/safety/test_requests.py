"""The size and rate of requests."""

from functools import partial
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from labeling.community import accounts
from labeling.imports.running import run_job
from labeling.learning.rounds import run_round_now
from labeling.models import Job, Label
from labeling.support import limits
from labeling.web import media_types
from tests.browsing import answer, intercepted, saved
from tests.volunteers import GOOD, VANDALISM, work
from tests.web.routes import patterns

MB = 1 << 20
MIXED_PARAMETER = "a*=b; a*0=c"  # Both whole and in numbered pieces.


class Unreadable:
    def read(self, *size):
        pytest.fail("The body was read.")

    readline = read


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(limits, "counters", limits.Counters(lambda: clock.now))
    return clock


def with_token(member):
    return Client(headers={"Authorization": f"Bearer {accounts.replace_api_token(member.user)}"})


def announce(client, url, size, **more):
    client.handler.enforce_csrf_checks = True
    client.cookies["winnow_csrf"] = "a" * 32
    claims = {"CONTENT_TYPE": "multipart/form-data; boundary=a", "CONTENT_LENGTH": str(size)}
    return client.generic("POST", url, **claims, **more, **{"wsgi.input": Unreadable()})


def test_the_limits_name_real_routes():
    assert {*limits.POST_RATES, *limits.UPLOAD_SIZES} <= dict(patterns()).keys()


@pytest.mark.parametrize("route", ["setup-source", "api-jobs", "patterns"])
def test_an_upload_is_refused_unread(admin, volunteer, client, client_of, route):
    url = reverse(route, args=[admin.campaign_id])
    assert announce(client_of(admin), url, 202 * MB).status_code == 413
    assert announce(client_of(admin), url, "", HTTP_TRANSFER_ENCODING="chunked").status_code == 411
    for other in (client, client_of(volunteer), with_token(volunteer)):
        assert announce(other, url, 20 * MB).status_code in {401, 403}


def test_other_routes_take_little_and_say_so_in_their_own_way(db, client):
    said = "A request may take at most 4 MB."
    assert said in announce(client, "/sign-in/", 5 * MB).text
    assert announce(client, "/api/campaigns/", 5 * MB).json() == {"detail": said}
    assert "26 MB" in announce(client, "/v3/scores/a/", 27 * MB).json()["error"]["message"]


def test_an_admin_may_upload_more(admin, client_of):
    for client in (client_of(admin), with_token(admin)):
        fields = {"file": SimpleUploadedFile("a.csv", b"1\n" * 3 * MB), "holds": "tasks"}
        assert client.post(reverse("api-jobs", args=[admin.campaign_id]), fields).status_code == 202
    assert Job.objects.filter(kind=Job.Kind.LIST).count() == 2


def test_an_upload_with_a_long_name_is_read(admin):
    fields = {"file": SimpleUploadedFile(f"{'鳥' * 96}.csv", b"777"), "holds": "tasks"}
    reply = with_token(admin).post(reverse("api-jobs", args=[admin.campaign_id]), fields)
    run_job(reply.json()["id"])
    assert admin.campaign.tasks.filter(item__key="777").exists()


def test_an_edit_to_the_largest_page_is_scored(admin, client_of):
    work(admin)
    run_round_now(admin.campaign)
    text = "A tern.\n" * (MB // 4 - 1)
    edit = {"parent_text": text, "text": f"{text}LOL"}
    reply = client_of(admin).post("/v3/scores/testwiki/", edit, "application/json").json()
    assert "score" in reply["testwiki"]["scores"]["edit"]["damaging"]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("[" * 65 + "]" * 65, "more than 64 deep"),
        ("[" * 50_000, "more than 64 deep"),
        ("[" + "[]," * 1_000_000, "more than 100,000 parts"),
        ('"' + '\\"' * 1_000_000, "Unterminated"),
        ('{"name": "\\u0000"}', "NUL"),
        ('{"\\ud800": 1}', "lone surrogate"),
        (f'{{"labels_per_task": {2**63}}}', "more than 63 bits"),
        ('{"name": 1e999}', "not a finite number"),
    ],
    ids=lambda text: text[:20],
)
def test_odd_json(admin, body, problem):
    reply = with_token(admin).post("/api/campaigns/", body, "application/json")
    assert (reply.status_code, problem in reply.json()["detail"]) == (400, True)


@pytest.fixture
def screened(client):
    client.handler = media_types.screening(lambda environ, _, site=client.handler: site(environ))
    client.handler = partial(client.handler, start_response=None)
    return client


@pytest.mark.parametrize(
    "parameter",
    [
        *(f"charset={name}" for name in ("hex", "rot13", "zlib", "idna", "undefined", "utf-7")),
        *("charset*=utf-8''hex", "charset*=utf-8''%00", "a*=unknown''b", "a*=undefined''b"),
        MIXED_PARAMETER,
    ],
)
def test_only_plain_charsets_are_read(db, screened, parameter):
    kind = f"text/plain; {parameter}"
    form, api = (
        screened.generic("GET", f"{path}?next=%2B2AA-", CONTENT_TYPE=kind)
        for path in ("/sign-in/", "/api/campaigns/")
    )
    assert (form.status_code, api.status_code) == (415, 415)
    assert api.json() == {"detail": "Send text as UTF-8."}
    assert screened.get("/v3/scores/", headers={"Accept": kind}).status_code == 200


@pytest.mark.parametrize("charset", ["UTF8", '"latin-1"', "us-ascii", "binary"])
def test_ordinary_charsets_pass(db, screened, charset):
    kind = f"text/plain; charset={charset}"
    assert screened.generic("GET", "/sign-in/?next=/", CONTENT_TYPE=kind).status_code == 200


def test_a_part_with_a_malformed_header(admin):
    body = f'--b\r\nContent-Disposition: form-data; name="a"; {MIXED_PARAMETER}\r\n\r\n1\r\n--b--'
    for url in "/sign-in/", reverse("api-jobs", args=[admin.campaign_id]):
        reply = with_token(admin).generic("POST", url, body, "multipart/form-data; boundary=b")
        assert reply.status_code == 400


def test_an_allowance_comes_back_evenly(clock):
    assert [limits.counters.take("a", 3) for _ in range(5)] == [0, 0, 0, 20, 20]
    clock.now = 20
    assert [limits.counters.take("a", 3) for _ in range(2)] == [0, 20]


def test_callers_take_bounded_memory(clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CALLERS", 2)
    assert [limits.counters.take(caller, 1) for caller in "abacca"] == [0, 0, 60, 0, 60, 0]


def test_five_hundred_labels_a_second_pass_for_half_a_minute(clock, rf):
    request = rf.post("/")
    for _ in range(30 * 1000):  # Through the API, a label and the next task are two requests.
        clock.now += 0.001
        assert limits.seconds_to_wait(request, 1) == 0


def test_exports_are_counted_by_person(admin, join, client_of, clock):
    url = reverse("export", args=[admin.campaign_id])
    script, browser = with_token(admin), client_of(admin)
    assert {each.get(url).status_code for each in [script, browser] * 60} == {200}
    assert (script.get(url).status_code, browser.get(url)["Retry-After"]) == (429, "1")
    assert browser.get(reverse("label", args=[admin.campaign_id])).status_code == 200
    assert with_token(join(admin.campaign, "Otto", "admin")).get(url).status_code == 200


def test_a_crawler_shuts_nobody_else_out(volunteer, client, client_of, clock):
    def status(address, peer="127.0.0.1", client=client):
        url = "/campaigns/testwiki/999/?tasks"
        return client.get(url, HTTP_X_FORWARDED_FOR=address, REMOTE_ADDR=peer).status_code

    assert {status(f"192.0.2.{n}, 2001:db8::{n}") for n in range(60)} == {404}
    assert status("2001:db8::ffff") == status("2001:db8::1", peer="10.0.0.1") == 429
    assert status("2001:db8:1::1") == status("2001:db8::1", client=client_of(volunteer)) == 404
    assert client.get("/sign-in/", HTTP_X_FORWARDED_FOR="2001:db8::1").status_code == 200


def test_sign_ins_are_counted_by_address(db, client, clock):
    assert {client.post("/sign-in/").status_code for _ in range(120)} == {200}
    refused = client.post("/sign-in/")
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    assert "Too many requests" in refused.text


@pytest.mark.django_db(transaction=True)
def test_the_outbox_waits_as_long_as_it_is_told(open_page, volunteer):
    page = open_page(volunteer)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    tries = []

    def refuse(route):
        tries.append(route.request)
        route.fulfill(status=429, headers={"Retry-After": "55"})

    with intercepted(page, refuse):
        expected = {answer(page, "3"): VANDALISM}
        page.locator("#alert-unsaved").wait_for()
        expected[answer(page, "1")] = GOOD
        page.clock.run_for(54_000)
        assert (Label.objects.count(), len(tries)) == (0, 1)
    page.clock.run_for(2000)
    assert saved(page) == expected
