import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from labeling.imports.lists import import_labels, import_tasks
from labeling.judging import picking, queue, reviews
from labeling.models import Campaign, Edit, Item, Role, Task, User
from labeling.store import hiding
from labeling.wikilabels import access, listing
from tests.volunteers import GOOD, VANDALISM, rev_id_of, work


def read(url):
    response = Client().get(url)
    assert (response.status_code, response["Content-Type"]) == (200, "application/json")
    return json.loads(response.getvalue())


def url_of(campaign):
    return f"/campaigns/testwiki/{campaign.pk}/"


def tasks_of(campaign):
    return {task["id"]: task for task in read(f"{url_of(campaign)}?tasks")["tasks"]}


def set_status(campaign, status):
    Campaign.objects.filter(pk=campaign.pk).update(status=status)


def shape(value):
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    return [shape(value[0])] if isinstance(value, list) else type(value)


@pytest.fixture
def published(make_campaign):
    return make_campaign(10, is_published=True, info_url="https://testwiki.invalid/about")


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("campaigns-index", "/campaigns/"),
        ("wiki", "/campaigns/testwiki/"),
        ("wiki-stats-all", "/campaigns/testwiki/?campaigns=stats&all"),
        ("campaign", "/campaigns/testwiki/{}/"),
    ],
)
def test_replies_have_the_shapes_of_real_ones(published, corpus, name, url):
    real = json.loads((corpus / f"wikilabels/responses/{name}.json").read_text())
    assert shape(read(url.format(published.pk))) == shape(real)


def test_a_campaign_with_its_statistics_and_tasks(published, join):
    vera, wim = join(published), join(published, "Wim")
    User.objects.filter(pk=vera.user_id).update(central_id=101)
    work(vera, 2, answer=lambda _: {"damaging": True})
    work(wim, 1)
    document = read(f"{url_of(published)}?tasks=&campaign=stats")
    stats = {"tasks": 10, "labels": 3, "coders": 2, "assignments": published.assignments.count()}
    assert document["campaign"]["stats"] == stats
    assert [task["id"] for task in document["tasks"]] == sorted(tasks_of(published))
    first, _second, third = published.labels.order_by("pk")
    tasks = tasks_of(published)
    assert tasks[first.task_id].keys() == {"id", "campaign_id", "data", "labels"}
    assert tasks[first.task_id]["labels"] == [
        {
            "user_id": 101,
            "timestamp": first.created_at.timestamp(),
            "data": {"damaging": True, "goodfaith": None},
        }
    ]
    assert tasks[third.task_id]["labels"][0]["user_id"] == -wim.user_id


def test_lists_hold_only_what_is_published(make_campaign):
    make_campaign(0)
    assert read("/campaigns/")["wikis"] == read("/campaigns/testwiki/?all")["campaigns"] == []
    active, closed, _draft = (
        make_campaign(0, is_published=True, status=status) for status in ("open", "closed", "draft")
    )
    assert read("/campaigns/")["wikis"] == ["testwiki"]
    assert [each["id"] for each in read("/campaigns/testwiki/")["campaigns"]] == [active.pk]
    listed = read("/campaigns/testwiki/?all")["campaigns"]
    assert [(x["id"], x["active"]) for x in listed] == [(active.pk, True), (closed.pk, False)]
    assert read(f"{url_of(active)}?tasks")["tasks"] == []


def test_published_campaigns_are_open_to_other_origins_without_credentials(published, client):
    response = client.get(f"{url_of(published)}?tasks")
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in response
    assert not response.cookies


def test_a_private_campaign_looks_like_a_missing_one(make_campaign, client):
    private, other = make_campaign(0), make_campaign(0)
    others_key = access.issue_key(other, None).partition("?")[2]
    urls = [f"{url_of(private)}?{query}" for query in ("tasks", "key=", "key=%00", others_key)]

    def replies():
        responses = map(client.get, urls)
        return [(r.status_code, r.json(), r.headers.keys() - {"Expires"}) for r in responses]

    before = replies()
    assert before[0][:2] == (
        404,
        {"error": {"code": "not found", "message": f"campaign_id={private.pk}"}},
    )
    private.delete()
    assert replies() == before


def test_the_wrong_wiki_or_an_absurd_address_is_not_found(published, client):
    for url in (f"enwiki/{published.pk}", f"testwiki/{10**30}", "test%00wiki/1"):
        assert client.get(f"/campaigns/{url}/?tasks").status_code == 404


def test_a_read_key_works_until_it_is_revoked_and_is_kept_nowhere(campaign, client):
    printed = StringIO()
    call_command("read_key", campaign.pk, stdout=printed)
    url = printed.getvalue().strip()
    assert len(read(f"{url}&tasks=")["tasks"]) == 40
    for response in (client.get(url), client.get(url.replace("/?", "?"))):
        assert "no-store" in response["Cache-Control"]
        assert response["Referrer-Policy"] == "no-referrer"
        assert "Access-Control-Allow-Origin" not in response
    stored = [*campaign.read_keys.values(), *campaign.changes.values()]
    assert url.partition("key=")[2] not in str(stored)
    call_command("read_key", campaign.pk, revoke=True, stderr=StringIO())
    assert client.get(url).status_code == 404


def test_an_admin_makes_and_revokes_keys_on_a_page(admin, volunteer, client_of, client):
    page, browser = f"/campaigns/{admin.campaign_id}/read-keys/", client_of(admin)
    assert client_of(volunteer).post(page, {"action": "issue"}).status_code == 403
    made = browser.post(page, {"action": "issue"})
    url = made.context["secret_address"]
    assert url in made.text
    assert url not in browser.get(page).text
    assert read(url)["campaign"]["id"] == admin.campaign_id
    browser.post(page, {"action": "revoke"})
    assert client.get(url).status_code == 404


def test_a_missing_slash_is_added_and_winnows_own_pages_stay_its_own(published, client):
    pk = published.pk
    for path in ("", "/testwiki", f"/testwiki/{pk}", f"/{pk}", f"/{pk}/label", f"/{pk}/label/7"):
        response = client.get(f"/campaigns{path}?tasks=&a=b")
        assert (response.status_code, response.url) == (301, f"/campaigns{path}/?tasks=&a=b")
    for path in (pk, "new", f"{pk}/label/7"):
        assert client.get(f"/campaigns/{path}/").url.startswith("/sign-in/")


def test_an_open_task_tells_nothing_and_neither_does_gold(make_campaign, join, monkeypatch):
    monkeypatch.setattr(picking, "EARLY_GOLD_SHARE", 0)  # It would take a task's place in a hand.
    campaign = make_campaign(4, is_published=True, labels_per_task=2)
    Task.objects.update(data={"reason": "reverted edit", "editor": "Ada"})
    blank = tasks_of(campaign)
    assert [(task["data"], task["labels"]) for task in blank.values()] == [
        ({"rev_id": rev_id_of(pk)}, []) for pk in blank
    ]
    gold, *_others = work(join(campaign))
    reviewer = join(campaign, "Rita", Role.REVIEWER)
    reviews.decide_task(reviewer, Task.objects.get(pk=gold), VANDALISM, gold="hidden")
    Edit.objects.update(reverted_for_damage=True)
    assert tasks_of(campaign) == blank

    wim = join(campaign, "Wim")
    queue.deal(wim)
    assert not campaign.tasks.open().exists()
    assert tasks_of(campaign) == blank

    work(wim)
    finished = tasks_of(campaign)
    assert finished.pop(gold) == blank[gold]
    assert {(len(x["labels"]), x["data"]["editor"]) for x in finished.values()} == {(2, "Ada")}


def test_a_listed_edits_editor_and_words_are_not_published(make_campaign, write):
    campaign = make_campaign(0, is_published=True)
    row = {"rev_id": 1, "damaging": True, "user": "Ada", "comment": "Ada's", "batch": 7}
    import_labels(campaign, [write(json.dumps(row), "seeds.jsonl")])
    [task] = tasks_of(campaign).values()
    assert task["data"]["batch"] == 7
    assert "Ada" not in str(task)


def test_a_newcomer_who_awaits_their_edits_tells_nothing(make_campaign, write):
    campaign = make_campaign(0, is_published=True, view="Newcomer")
    row = {"user_id": 5, "rev_ids": [7], "scores": [0.9]}
    import_tasks(campaign, [write(json.dumps(row), "people.jsonl")])
    assert [task["data"] for task in tasks_of(campaign).values()] == [{}]


def test_closing_releases_all_but_gold_answers(make_campaign, join):
    campaign = make_campaign(3, is_published=True, labels_per_task=2)
    gold, plain = work(join(campaign), 2, answer=lambda _: GOOD)
    reviewer = join(campaign, "Rita", Role.REVIEWER)
    reviews.decide_task(reviewer, Task.objects.get(pk=gold), VANDALISM, gold="hidden")
    set_status(campaign, "paused")
    assert tasks_of(campaign)[plain]["labels"] == []
    set_status(campaign, "closed")
    tasks = tasks_of(campaign)
    assert [label["data"] for label in tasks[plain]["labels"]] == [GOOD]
    assert tasks[gold]["labels"] == []
    assert all("autolabel" in task["data"] for task in tasks.values())


def test_what_a_wiki_hid_stays_erased(published, join):
    Task.objects.update(data={"quote": "a phone number"})
    work(join(published))
    assert "a phone number" in str(tasks_of(published))
    hiding.erase(Item.objects.all())
    tasks = tasks_of(published)
    assert "a phone number" not in str(tasks)
    assert [len(task["labels"]) for task in tasks.values()] == [1] * 10


@pytest.mark.django_db(transaction=True)
def test_the_document_is_one_snapshot_and_holds_up_nobody(make_campaign, join, monkeypatch):
    monkeypatch.setattr("labeling.support.database.STREAMED_ROWS", 5)
    campaign = make_campaign(30)
    member = join(campaign)

    def label_meanwhile():
        try:
            return work(member)
        finally:
            connection.close()

    chunks = listing.task_document(campaign.pk, with_stats=True)
    start = [next(chunks) for _ in range(3)]
    with ThreadPoolExecutor(1) as thread:
        assert len(thread.submit(label_meanwhile).result()) == 30
    document = json.loads(b"".join([*start, *chunks]))
    assert [task["labels"] for task in document["tasks"]] == [[]] * 30


@pytest.mark.parametrize(
    ("method", "url", "status", "replacement"),
    [
        ("post", "/campaigns/testwiki/", 501, "/api/"),
        ("post", "/campaigns/testwiki/1/", 501, "/api/"),
        ("put", "/campaigns/testwiki/1/2/3/", 501, "/api/"),
        ("get", "/campaigns/testwiki/1/2/", 501, "/tasks/next/"),
        ("get", "/campaigns/testwiki/1/?worksets", 501, "/tasks/next/"),
        ("get", "/users/", 501, "/members/"),
        ("get", "/users/101/1/", 501, "/members/"),
        ("get", "/auth/whoami/", 501, "/sign-in/"),
        ("get", "/campaigns/?callback=f", 400, "CORS"),
    ],
)
def test_what_is_gone_names_its_replacement(db, method, url, status, replacement):
    response = getattr(Client(enforce_csrf_checks=True), method)(url)
    problem = response.json()["error"]
    assert response.status_code == status
    assert problem["code"] == {400: "bad request", 501: "not implemented"}[status]
    assert replacement in problem["message"]


def test_old_links_lead_to_winnows_pages(published, make_campaign, join, client_of, client):
    def landing(browser, url):
        response = browser.get(url, follow=True)
        assert response.status_code == 200
        return response.redirect_chain[-1][0]

    member = client_of(join(published, role=Role.ADMIN))
    outsider = client_of(User.objects.create(username="Nemo"))
    stats = f"/stats/testwiki/{published.pk}"
    for url in ("/ui/", "/ui/testwiki/", "/stats/", "/stats/testwiki"):
        assert landing(member, url) == landing(outsider, url) == "/"
    assert landing(member, stats) == f"/campaigns/{published.pk}/"
    assert landing(outsider, stats) == f"/#campaign-{published.pk}"
    assert f'id="campaign-{published.pk}"' in outsider.get("/").text
    assert landing(client, stats) == f"/sign-in/?next={stats}/"
    assert landing(member, "/form_builder/testwiki/") == "/campaigns/new/"
    assert landing(outsider, "/form_builder/") == "/"
    assert outsider.get(f"/stats/testwiki/{make_campaign(0).pk}/").status_code == 404
    assert member.get(f"/stats/enwiki/{published.pk}/").status_code == 404
    set_status(published, "closed")
    assert f"{published.name}: Closed" in outsider.get(stats, follow=True).text


def test_a_closed_campaign_comes_back_as_it_was_imported(db, corpus, write):
    document = json.loads((corpus / "wikilabels/responses/campaign-tasks.json").read_text())
    document["campaign"]["active"] = False
    machine = {"user_id": 9, "timestamp": 1.5, "data": VANDALISM | {"automated": False}}
    duplicate = {"id": 7, "data": document["tasks"][3]["data"], "labels": [machine]}
    document["tasks"][0]["labels"] = [machine]
    document["tasks"].append(document["tasks"][0] | duplicate)
    path = write(json.dumps(document), "tasks.json")
    call_command("import_campaign", path, publish=True, stdout=StringIO(), stderr=StringIO())
    served = read("/campaigns/enwiki/1/?tasks&campaign=stats")
    stats = served["campaign"].pop("stats")
    assert served == document
    assert (stats["tasks"], stats["labels"], stats["coders"]) == (7, 7, 3)
