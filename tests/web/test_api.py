import json
from uuid import uuid4

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from labeling.api import docs
from labeling.campaigns.setup import configure
from labeling.community import accounts
from labeling.imports.lists import import_tasks
from labeling.judging import queue
from labeling.models import Campaign, Label, Role, Split, Wiki
from tests.forms import EVERY_TYPE, FULL
from tests.volunteers import exported

GOOD = {"damaging": False, "goodfaith": True}
BAD = {"damaging": True, "goodfaith": False}


def caller(user, *scope):
    """Calls a route by name, with a token and no cookies."""
    headers = {"Authorization": f"Bearer {accounts.replace_api_token(user)}"}
    client = Client(enforce_csrf_checks=True, headers=headers)

    def call(method, route, *ids, query="", **body):
        url = reverse(f"api-{route}", args=[*scope, *ids]) + query
        return client.generic(method, url, json.dumps(body), "application/json")

    return call


def api(member):
    return caller(member.user, member.campaign_id)


def rev_id(task):
    return task.item.edit.rev_id


def test_a_campaign_from_an_empty_site(db, write):
    call = caller(accounts.create_site_admin("Root"))
    assert call("POST", "wikis", wiki="ternwiki").status_code == 201
    assert [wiki["name"] for wiki in call("GET", "wikis").json()["results"]] == ["ternwiki"]
    form = {"questions": [{"name": "spam", "label": "Spam?"}]}
    new = {"wiki": "ternwiki", "name": "Spam", "form": form, "labels_per_task": 2}
    for fault in ({"wiki": "elsewhere"}, {"form": {"questions": []}}, {"strategy": "luck"}):
        assert call("POST", "campaigns", **new | fault).status_code == 400
    made = call("POST", "campaigns", **new).json()
    assert (made["status"], made["form"]["questions"][0]["name"]) == ("draft", "spam")
    pk = made["id"]
    assert "empty" in call("POST", "status", pk, status="open").json()["detail"]
    import_tasks(Campaign.objects.get(), [write('{"rev_id": 5}\n', "edits.jsonl")])
    for status in ("open", "paused", "open", "closed"):
        assert call("POST", "status", pk, status=status).json()["status"] == status
    clone = call("POST", "clone", pk, name="More spam").json()
    assert call("GET", "settings", clone["id"]).json()["labels_per_task"] == 2
    first = call("GET", "campaigns", query="?page_size=1").json()
    assert (first["count"], first["results"]) == (2, [clone])
    assert "page=2" in first["next"]
    log = call("GET", "log", pk).json()["results"]
    assert (log[0]["user"], log[0]["details"]) == ("Root", {"status": "closed"})


def test_settings_are_checked(admin):
    call = api(admin)
    assert call("PATCH", "settings", label_budget=90).json()["label_budget"] == 90
    for fault in ({"audit_share": 2}, {"name": ""}, {"status": "open"}, {"quality_target": "x"}):
        assert call("PATCH", "settings", **fault).status_code == 400
    assert call("PATCH", "settings").json()["label_budget"] == 90


def test_roles(campaign, make_campaign, volunteer, admin, join, client):
    outsider = join(make_campaign(0), "Otto", Role.ADMIN).user
    assert caller(outsider)("GET", "campaign", campaign.pk).status_code == 404
    assert client.get(reverse("api-campaign", args=[campaign.pk])).status_code == 401
    call = api(volunteer)
    for route in ("settings", "log", "members", "invitations", "jobs", "reviews"):
        assert call("GET", route).status_code == 403
    assert call("GET", "campaign").json().keys() == {
        *("id", "name", "wiki", "kind", "status", "instructions", "info_url", "form")
    }
    assert caller(admin.user)("POST", "wikis", wiki="ternwiki").status_code == 403
    new = caller(volunteer.user)("POST", "campaigns", wiki="testwiki", name="Mine")
    assert new.status_code == 400


def test_filling_the_pool(campaign, admin, client_of):
    call = api(admin)
    assert "not known" in call("POST", "sample").json()["detail"]
    Wiki.objects.update(api_url="http://127.0.0.1/w/api.php")  # No worker runs, so none calls it.
    assert call("POST", "sample", size=0).status_code == 400
    job = call("POST", "sample", size=30, namespaces=[0, 4], since="2020-01-01T00:00Z").json()
    assert campaign.jobs.get().arguments["rules"]["namespaces"] == [0, 4]
    assert call("DELETE", "job", job["id"]).json()["status"] == "cancelled"
    upload = {"file": SimpleUploadedFile("edits.jsonl", b'{"rev_id": 5}'), "holds": "tasks"}
    assert client_of(admin).post(reverse("api-jobs", args=[campaign.pk]), upload).status_code == 202
    assert call("GET", "jobs").json()["count"] == 2
    actions = [line["action"] for line in call("GET", "log").json()["results"]]
    assert actions == ["imported", "cancelled", "imported"]


def test_people(admin, volunteer, client):
    call = api(admin)
    changed = call("PATCH", "member", volunteer.pk, role="reviewer", is_excluded=True).json()
    assert (changed["name"], changed["role"], changed["is_excluded"]) == ("Vera", "reviewer", True)
    assert changed in call("GET", "members").json()["results"]
    assert call("PATCH", "member", volunteer.pk, reliability=1).status_code == 400
    [link] = call("POST", "invitations").json()["links"]
    assert client.get(link).status_code == 200
    [invitation] = call("GET", "invitations").json()["results"]
    assert call("DELETE", "invitation", invitation["id"]).status_code == 204
    assert client.get(link).status_code != 200


def test_labeling(campaign, volunteer):
    call = api(volunteer)
    first, second, third, *_rest = call("POST", "next").json()["tasks"]
    assert first.keys() == {"id", "item"}
    assert first["item"].keys() == {
        *("title", "summary", "created", "blanked", "replaced", "size_change", "diff")
    }
    save = {"answers": BAD | {"goodfaith": None}, "save_id": str(uuid4())}
    for _attempt in range(2):
        assert call("POST", "label", first["id"], **save).status_code == 204
    assert call("POST", "label", second["id"], **save).status_code == 400
    assert call("POST", "label", second["id"], answers={"damaging": "no"}).status_code == 400
    assert call("POST", "label", 2**62, answers=GOOD).status_code == 400
    assert Label.objects.get().answers == save["answers"]
    assert call("POST", "skip", second["id"]).status_code == 204
    assert call("POST", "next").json()["tasks"][0] == third
    configure(campaign, status="paused")
    assert call("POST", "next").json() == {"tasks": [], "idle": "not_open"}


def test_a_dispute_is_decided(make_campaign, join):
    campaign = make_campaign(labels_per_task=2)
    task = campaign.tasks.filter(split=Split.TRAIN).first()
    for name, answers in (("Vera", GOOD), ("Vik", BAD)):
        api(join(campaign, name))("POST", "patrol", rev_id=rev_id(task), answers=answers)
    call = api(join(campaign, "Rita", Role.REVIEWER))
    [case] = call("GET", "reviews").json()["results"]
    assert {vote["user"]: vote["answers"] for vote in case["votes"]} == {"Vera": GOOD, "Vik": BAD}
    assert case["item"]["title"]
    assert call("POST", "decision", case["id"], answers=BAD, gold="practice").status_code == 400
    assert call("POST", "decision", case["id"], answers=BAD).status_code == 204
    assert campaign.tasks.get(pk=task.pk).verdict == BAD
    assert call("GET", "reviews").json()["count"] == 0


def test_a_patrolled_edit_stands_for_no_others(campaign, volunteer):
    call = api(volunteer)
    training = campaign.tasks.filter(split=Split.TRAIN).first()
    audit = campaign.tasks.filter(split=Split.AUDIT).first()
    pooled, revisions = campaign.tasks.count(), [rev_id(training), rev_id(audit), *range(900, 930)]
    replies = [call("POST", "patrol", rev_id=each, answers=BAD) for each in revisions]
    assert {(reply.status_code, reply.content) for reply in replies} == {(204, b"")}
    assert campaign.tasks.count() == pooled + 30
    assert campaign.imports.count() == 2
    labelled = campaign.tasks.labelled()
    assert labelled.count() == 32
    assert list(labelled.filter(split=Split.AUDIT)) == [audit]
    assert [row["draw_probability"] for row in exported(campaign) if "weight" in row] == [1]
    assert set(labelled.values_list("chosen_by__strategy", flat=True)) == {"patrol"}
    assert not labelled.open().exists()


def test_listing_a_patrolled_edit_keeps_it_out_of_the_audit(campaign, volunteer, write):
    for each in range(900, 930):
        api(volunteer)("POST", "patrol", rev_id=each, answers=BAD)
    task = campaign.tasks.filter(split=Split.UNUSED).first()
    import_tasks(campaign, [write(json.dumps({"rev_id": rev_id(task)}), "edits.jsonl")])
    task.refresh_from_db()
    assert (task.split, task.verdict) == (Split.UNUSED, BAD)


def test_patrolling_a_drawn_task_answers_its_lease(campaign, volunteer):
    configure(campaign, audit_share=1)
    volunteer.refresh_from_db()
    task = campaign.tasks.filter(pk__in=queue.deal(volunteer), split=Split.AUDIT).first()
    api(volunteer)("POST", "patrol", rev_id=rev_id(task), answers=BAD)
    task.refresh_from_db()
    assert (task.split, task.vacancies, task.chosen_by.strategy) == (Split.AUDIT, 0, "audit")


def test_patrolling_stops_at_the_budget(campaign, volunteer):
    configure(campaign, label_budget=1)
    call, pooled = api(volunteer), campaign.tasks.count()
    assert call("POST", "patrol", rev_id=900, answers={"spam": True}).status_code == 400
    assert campaign.tasks.count() == pooled
    save = {"rev_id": 900, "answers": BAD, "save_id": str(uuid4())}
    assert [call("POST", "patrol", **save).status_code for _attempt in range(2)] == [204, 204]
    assert call("POST", "patrol", rev_id=901, answers=BAD).status_code == 400
    assert Label.objects.count() == 1


def test_an_excluded_patroller_has_no_vote(campaign, volunteer, admin):
    api(admin)("PATCH", "member", volunteer.pk, is_excluded=True)
    api(volunteer)("POST", "patrol", rev_id=rev_id(campaign.tasks.first()), answers=BAD)
    assert not campaign.tasks.labelled().exists()


@pytest.mark.parametrize(("method", "status"), [("OPTIONS", 204), ("POST", 401)])
def test_gadgets_may_call_without_cookies(db, client, method, status):
    response = client.generic(method, reverse("api-patrol", args=[1]))
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")
    assert "Access-Control-Allow-Credentials" not in response


def test_the_schema_is_valid_and_its_page_is_public(db, client):
    docs._schema.cache_clear()
    GENERATOR_STATS.reset()
    schema = client.get(reverse("api-schema")).json()
    assert not GENERATOR_STATS
    validate_schema(schema)
    page = client.get(reverse("api-docs")).text
    assert "save_id" in page
    assert all(path in page for path in schema["paths"])


def test_the_view_sets_a_campaigns_kind(admin, write):
    call = caller(admin.user)
    new = {"wiki": "testwiki", "name": "Pages", "form": msgspec.to_builtins(EVERY_TYPE)}
    assert "view" in call("POST", "campaigns", **new, view="Sideways").json()
    made = call("POST", "campaigns", **new, view="View").json()
    assert (made["kind"], made["form"]) == ("page", new["form"])
    import_tasks(Campaign.objects.get(pk=made["id"]), [write('{"bird": "tern"}\n', "a.jsonl")])
    call("POST", "status", made["id"], status="open")
    (task,) = call("POST", "next", made["id"]).json()["tasks"]
    assert json.loads(task["item"]["record"]) == {"bird": "tern"}


def test_answers_of_every_type(make_campaign, join):
    campaign = make_campaign(5, questionnaire=EVERY_TYPE)
    member = join(campaign)
    call, task = api(member), queue.deal(member)[0]
    assert "extent" in call("POST", "label", task, answers={"extent": True}).json()["detail"]
    assert call("POST", "label", task, answers=FULL).status_code == 204
    assert exported(campaign)[0].items() >= FULL.items()
