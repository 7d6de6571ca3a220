import gzip

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from labeling.campaigns import drafts, lifecycle
from labeling.campaigns.setup import configure
from labeling.errors import Refusal
from labeling.imports.running import run_job
from labeling.learning.chores import run_chore
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign, Change, JobData, User, Wiki
from tests.builders import dump, eventful_history, page
from tests.live.fake_wiki import FakeWiki

NEW = {"name": "Terns", "new_wiki": "testwiki", "labels_per_task": 2}


@pytest.fixture
def owner(db):
    return User.objects.create(username="Sita", is_site_admin=True)


@pytest.fixture
def client(owner, client_of):
    return client_of(owner)


@pytest.fixture
def draft(owner):
    return lifecycle.start_campaign(owner, lifecycle.register_wiki(owner, "testwiki"), "Terns")


def url(route, campaign):
    return reverse(route, args=[campaign.pk])


def upload(client, campaign, content=None, *, route="setup-source", holds="dump", **rules):
    file = SimpleUploadedFile("history", content or dump(page(eventful_history(40))).encode())
    assert client.post(url(route, campaign), {"holds": holds, "file": file, **rules}).url
    run_job(campaign.jobs.latest("pk").pk)


@pytest.mark.parametrize(("route", "status"), [("setup-source", "draft"), ("pool", "open")])
def test_every_page_that_fills_a_pool_takes_a_large_file(client, draft, route, status):
    Campaign.objects.update(status=status)
    file = SimpleUploadedFile("ids.csv", b"1\n" * (3 << 20))
    reply = client.post(url(route, draft), {"holds": "tasks", "file": file})
    assert (reply.status_code, draft.jobs.count()) == (302, 1)


def test_from_an_empty_site_to_an_open_campaign(client):
    response = client.post(reverse("new-campaign"), NEW, follow=True)
    campaign = Campaign.objects.get()
    assert (campaign.status, campaign.labels_per_task, campaign.is_published) == ("draft", 2, False)
    assert response.request["PATH_INFO"] == url("setup-source", campaign)

    upload(client, campaign, gzip.compress(dump(page(eventful_history(40))).encode()))
    preview = client.get(url("setup", campaign), follow=True)
    assert preview.context["pool_size"] == campaign.tasks.count() > 0
    assert preview.text.count("<article") == 3
    assert not JobData.objects.exists()

    launched = client.post(url("setup-preview", campaign), {"action": "launch"})
    assert launched.url == url("people", campaign)
    assert Campaign.objects.get().status == "open"
    log = client.get(url("log", campaign)).text
    assert all(deed in log for deed in ("created the", "added to the pool", "changed the status"))


def test_a_live_wiki_is_registered_by_its_address_and_sampled(client, stand_in, settings):
    settings.REQUESTS_PER_MINUTE = 1e6
    client.post(reverse("new-campaign"), NEW | {"new_wiki": stand_in(FakeWiki(200))})
    campaign = Campaign.objects.get(wiki__name="bigwiki")
    rules = {"size": 30, "since": "2026-01-01", "until": "2026-01-01", "skips_bots": "on"}
    client.post(url("setup-source", campaign), {"holds": "wiki", **rules})
    assert "hx-trigger" in client.get(url("setup-preview", campaign)).text
    run_job(campaign.jobs.get().pk)
    assert 10 < campaign.tasks.count() < 60
    assert campaign.imports.get().rules["bots"] is False

    twin = client.post(reverse("new-campaign"), NEW | {"new_wiki": stand_in(FakeWiki(1))})
    assert "already registered" in twin.text


def test_only_site_admins_register_wikis(admin, volunteer, client_of, stand_in):
    wiki, other = FakeWiki(1), Wiki.objects.create(name="otherwiki")
    with pytest.raises(PermissionDenied):
        lifecycle.register_wiki(admin.user, stand_in(wiki))
    for chosen in (other, admin.campaign.wiki):
        given = NEW | {"wiki": chosen.pk, "new_wiki": stand_in(wiki)}
        client_of(admin).post(reverse("new-campaign"), given)
    assert Campaign.objects.get(name="Terns").wiki == admin.campaign.wiki
    assert not wiki.requests
    assert client_of(volunteer).get(reverse("new-campaign")).status_code == 403


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"new_wiki": ""}, "Choose a wiki"),
        ({"new_wiki": "my wiki"}, "Give a database name"),
        ({"new_wiki": "http://[/"}, "not a valid address"),
        ({"yaml": "questions: []"}, "not a valid form"),
    ],
)
def test_mistakes_are_explained(client, given, message):
    assert message in client.post(reverse("new-campaign"), NEW | given).text
    assert not Campaign.objects.exists()


def test_a_form_of_ones_own(client):
    file = SimpleUploadedFile("spam.yaml", b"questions: [{name: spam, label: Spam}]")
    client.post(reverse("new-campaign"), NEW | {"yaml_file": file})
    form = Campaign.objects.get().form
    assert (form.name, form.questionnaire.names) == ("spam", ["spam"])


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "file"),
        ({"holds": "wiki"}, "holds"),
        ({"namespaces": "Talk"}, "namespaces"),
        ({"trusted_groups": "sysop"}, "trusted_groups"),
        ({"since": "2026-02-01", "until": "2026-01-01"}, "until"),
    ],
)
def test_senseless_rules_start_nothing(client, draft, given, field):
    response = client.post(url("setup-source", draft), {"holds": "dump"} | given)
    assert response.context["form"].errors[field]
    assert not draft.jobs.exists()


def test_a_failed_import_is_explained_and_cannot_be_launched(client, draft):
    with pytest.raises(Refusal):
        upload(client, draft, b"Not a dump")
    text = client.post(url("setup-preview", draft), {"action": "launch"}).text
    assert "The pool is empty" in text
    assert ">history" in text
    assert Campaign.objects.get().status == "draft"


def test_starting_over_empties_a_draft_and_nothing_else(client, owner, draft):
    upload(client, draft)
    upload(client, draft, b'{"rev_id": 3, "damaging": true}\n', holds="labels")
    run_round_now(draft)
    client.post(url("setup-preview", draft), {"action": "start_over"})
    run_chore(draft.chores.get().pk)
    assert (draft.tasks.count(), draft.labels.count(), draft.rounds.count()) == (0, 0, 0)
    assert client.get(url("setup", draft)).url == url("setup-source", draft)

    upload(client, draft, route="pool", size=10)
    lifecycle.set_status(Campaign.objects.get(), owner, "open")
    with pytest.raises(Refusal):
        drafts.empty_pool(draft, owner)
    assert 0 < draft.tasks.count() < 30


def test_pause_resume_and_close(client, campaign):
    asked = ["paused", "open", "draft", "nonsense", "closed", "paused"]
    expected = ["paused", "open", "open", "open", "closed", "closed"]
    for status, reached in zip(asked, expected, strict=True):
        client.post(url("campaign-settings", campaign), {"status": status})
        assert Campaign.objects.get().status == reached


def test_settings_are_logged_and_cloned(client, owner, campaign):
    settings = url("campaign-settings", campaign)
    given = {field.name: field.value() for field in client.get(settings).context["form"]}
    changes = {"instructions": "Be <kind>", "is_published": True}
    client.post(settings, given | changes | {"action": "save"})
    assert list(campaign.changes.values_list("user", "details")) == [(owner.pk, changes)]
    assert "Be &lt;kind&gt;" in client.get(url("log", campaign)).text

    taken = client.post(settings, {"action": "clone", "copy_name": campaign.name})
    assert "already has this name" in taken.text
    client.post(settings, {"action": "clone", "copy_name": "Again"})
    copy = Campaign.objects.get(name="Again")
    assert (copy.status, copy.is_published, copy.instructions) == ("draft", False, "Be <kind>")
    assert copy.form.definition == campaign.form.definition
    assert not copy.tasks.exists()


def test_the_log_is_paged_and_names_nobody_who_left(client, owner, campaign):
    configure(campaign, label_budget=9)
    gone = User.objects.create(username=None)
    for _ in range(50):
        Change.log(campaign, owner, Change.Action.ROLE, gone, role="reviewer")
    first, second = (client.get(url("log", campaign), {"page": n}).text for n in (1, 2))
    assert first.count("Someone who left") == 50
    assert "The command line" in second
