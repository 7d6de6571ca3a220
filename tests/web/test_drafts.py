"""Emptying and deleting drafts, which a request begins and a worker finishes."""

import json
from contextlib import nullcontext
from itertools import count

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from labeling.campaigns import clearing, drafts, lifecycle
from labeling.campaigns.setup import create_campaign
from labeling.community.accounts import create_site_admin
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports import requests
from labeling.imports.lists import import_labels, import_tasks
from labeling.imports.running import run_job
from labeling.judging.reviews import decide_task
from labeling.learning import rounds, schedule
from labeling.learning.chores import run_chore
from labeling.management.commands import demo
from labeling.models import Campaign, Chore, Job, Newcomer, Role, Wiki
from labeling.models.campaigns import BeingEmptied
from labeling.newcomers.rescoring import refresh
from labeling.store import hiding
from labeling.support.locks import expiry
from labeling.wikilabels.access import issue_key
from tests.builders import is_vandalism
from tests.volunteers import GOOD

SEED = json.dumps({"rev_id": 3, "damaging": True})


@pytest.fixture
def draft(make_campaign, write, monkeypatch):
    monkeypatch.setattr(clearing, "ROWS_PER_TURN", 15)
    campaign = make_campaign(status="draft", is_published=True, publishes_scores=True)
    import_labels(campaign, [write(SEED, "seed.jsonl")])
    rounds.run_round_now(campaign)
    return campaign


@pytest.fixture
def owner(draft, join):
    return join(draft, "Olga", Role.ADMIN)


@pytest.fixture
def sweep(monkeypatch):
    """With a worker at hand, and every chore's rest over."""

    def sweep():
        Chore.objects.update(locked_until=timezone.now())
        with monkeypatch.context() as patch:
            patch.setattr(schedule, "enqueue", lambda _job, pk: run_chore(pk))
            schedule.start_due_chores()

    return sweep


def url(route, campaign):
    return reverse(route, args=[campaign.pk])


def status_of(campaign):
    return Campaign.objects.get(pk=campaign.pk).status


def newcomer_campaign(name, **options):
    form = BUILT_IN_FORMS["newcomer"]
    return create_campaign(
        wiki="testwiki", name=name, form_name="newcomer", questionnaire=form, **options
    )


def tables_with_rows():
    models = apps.get_app_config("labeling").get_models()
    return {model.__name__ for model in models if model.objects.exists()}


def test_nothing_shows_or_changes_until_the_pool_is_empty(draft, owner, client_of, sweep):
    client, read = client_of(owner), issue_key(draft, None)
    client.post(url("setup-preview", draft), {"action": "start_over"})
    assert draft.tasks.count() == 40
    for route in ("campaign", "setup-preview", "export", "api-campaign", "api-jobs"):
        reply = client.get(url(route, draft))
        assert (reply.status_code, "being emptied" in reply.text) == (409, True)
    assert client.get(read).status_code == client.get(read.partition("?")[0]).status_code == 404
    assert "testwiki" not in client.get(reverse("scored-wikis")).text
    assert client.get(url("setup", draft), headers={"HX-Request": "true"}).status_code == 204
    large = SimpleUploadedFile("ids.csv", b"1\n" * (3 << 20))
    assert client.post(url("setup-source", draft), {"file": large}).status_code == 409
    # Those that read the campaign while it was still a draft.
    with pytest.raises(BeingEmptied):
        requests.upload(draft, "seed.jsonl", [SEED.encode()])
    with pytest.raises(BeingEmptied):
        lifecycle.set_status(draft, owner.user, "open")
    with pytest.raises(BeingEmptied):
        rounds.run_round_now(draft)

    sweep()
    kept = {"Campaign", "Form", "Change", "Membership", "User", "ReadKey", "RevertPrior"}
    assert tables_with_rows() == kept | {"Wiki", "Item", "Edit", "ItemText"}
    assert client.get(url("setup", draft), headers={"HX-Request": "true"})["HX-Refresh"]
    assert client.get(url("setup", draft)).url == url("setup-source", draft)


def test_an_interrupted_worker_is_replaced_and_a_late_one_does_no_harm(
    draft, owner, sweep, write, monkeypatch
):
    drafts.empty_pool(draft, owner.user)
    as_read, delete_rows, turns = Campaign.objects.get(), clearing.delete_rows, count()
    monkeypatch.setattr(
        clearing, "delete_rows", lambda *rows: 1 / 0 if next(turns) == 1 else delete_rows(*rows)
    )
    sweep()
    assert (status_of(draft), draft.tasks.count()) == ("emptying", 25)
    sweep()
    assert (status_of(draft), draft.tasks.count()) == ("draft", 0)
    import_labels(draft, [write(SEED, "seed.jsonl")])
    clearing.clear(as_read)
    assert (draft.tasks.count(), draft.labels.count(), draft.imports.count()) == (1, 1, 1)


def test_an_import_under_way_is_waited_for_and_leaves_nothing(draft, owner, sweep):
    def start_over_meanwhile(_stage, _total):
        drafts.empty_pool(draft, owner.user)
        sweep()
        assert draft.tasks.count() == 40
        return nullcontext(lambda _amount: None)

    job = requests.upload(draft, "more.jsonl", [b'{"rev_id": 99}'])
    with pytest.raises(Refusal, match="cancelled") as stopped:
        run_job(job.pk, start_over_meanwhile)
    assert isinstance(stopped.value.__cause__, Refusal)
    with pytest.raises(BeingEmptied):  # One that was asked for at the same moment.
        run_job(draft.jobs.create(kind=Job.Kind.TEXTS, arguments={}).pk)
    sweep()
    assert (status_of(draft), draft.tasks.count(), draft.jobs.count()) == ("draft", 0, 0)


def test_a_round_under_way_is_waited_for_and_never_used(draft, owner, sweep, monkeypatch):
    def start_over_meanwhile(_round, _has_workers):
        drafts.empty_pool(draft, owner.user)
        sweep()

    monkeypatch.setattr(rounds, "_catch_up", start_over_meanwhile)
    rounds.run_round(draft)
    assert (Campaign.objects.get().current_round, draft.tasks.count()) == (None, 40)
    sweep()
    assert (status_of(draft), draft.rounds.count()) == ("draft", 0)


def test_a_deleted_draft_is_gone_at_once_and_takes_its_wiki(draft, owner, client_of, sweep):
    client, root = client_of(owner), client_of(create_site_admin("Root"))
    client.post(url("campaign-settings", draft), {"action": "delete"})
    assert status_of(draft) == "draft"
    reply = client.post(url("campaign-settings", draft), {"action": "delete", "is_sure": "on"})
    assert reply.url == reverse("home")
    for each in (client, root):
        assert each.get(url("campaign", draft)).status_code == 404
        assert draft.name not in each.get(reverse("home")).text
    with pytest.raises(CommandError, match="no campaign"):
        call_command("export", draft.pk)
    sweep()
    assert tables_with_rows() == {"User"}


def test_a_wiki_stays_for_another_campaign_or_its_hidden_revisions(draft, owner, client_of, sweep):
    assert client_of(owner).delete(url("api-campaign", draft)).status_code == 204
    namesake = create_campaign(wiki="testwiki", name=draft.name, status="draft")
    sweep()
    assert (Campaign.objects.get(), namesake.wiki.items.count()) == (namesake, 40)
    hiding.erase_hidden(namesake.wiki, {5: True})
    drafts.delete_draft(namesake)
    sweep()
    assert (Campaign.objects.count(), Wiki.objects.get().hidden_revisions.count()) == (0, 1)


def test_only_a_draft_with_no_labels_of_its_own_can_be_deleted(draft, owner, client_of):
    decide_task(owner, draft.tasks.labelled().get(), GOOD)
    for status, reason in [("draft", "people gave here"), ("open", "Only a draft")]:
        Campaign.objects.update(status=status)
        reply = client_of(owner).delete(url("api-campaign", draft))
        assert (reply.status_code, reason in reply.text) == (400, True)
        assert (status_of(draft), Chore.objects.count()) == (status, 0)
        assert Campaign.objects.get().current_round


def test_starting_over_keeps_a_reviewers_decision(draft, owner, client_of, sweep):
    decide_task(owner, draft.tasks.labelled().get(), GOOD)
    reply = client_of(owner).post(url("setup-preview", draft), {"action": "start_over"})
    sweep()
    assert "people gave here" in reply.text
    assert (status_of(draft), draft.labels.count()) == ("draft", 2)


def test_a_command_empties_the_pool_itself_once_nothing_writes_to_it(draft, owner, write):
    seed = write(SEED, "seed.jsonl")
    drafts.empty_pool(draft, owner.user)
    draft.jobs.create(kind=Job.Kind.TEXTS, arguments={}, locked_until=expiry())
    with pytest.raises(CommandError, match="being emptied"):
        call_command("import_labels", draft.pk, seed)
    for rows in (draft.jobs, draft.chores):
        rows.update(locked_until=timezone.now())
    call_command("import_labels", draft.pk, seed, "--no-train")
    assert (status_of(draft), draft.tasks.count()) == ("draft", 1)


def test_the_demo_does_not_resume_a_deleted_draft(db):
    deleted = create_campaign(wiki="testwiki", name="Edit quality", status="draft")
    drafts.delete_draft(deleted)
    assert demo._campaign_on("testwiki").status == "open"


def test_newcomers_start_over_without_the_old_files_edits(db, join, write_rows, sweep):
    people, others = newcomer_campaign("People", status="draft"), newcomer_campaign("Others")
    for campaign in (people, others):
        import_tasks(campaign, [write_rows([{"id": 1, "rev_ids": [1, 2], "scores": [0.9, 0.8]}])])
    drafts.empty_pool(people, join(people).user)
    sweep()
    import_tasks(people, [write_rows([{"id": 1, "rev_ids": [3], "scores": [0.1]}])])
    scores = dict(Newcomer.objects.values_list("item__tasks__campaign", "scores"))
    assert scores == {people.pk: [0.1], others.pk: [0.9, 0.8]}


def test_newcomers_do_not_keep_the_scores_of_a_scorer_that_started_over(
    draft, owner, write_rows, sweep, django_capture_on_commit_callbacks, monkeypatch
):
    def score_after_teaching(*, inverted):
        rows = [{"rev_id": n, "damaging": is_vandalism(n) != inverted} for n in range(1, 41)]
        import_labels(draft, [write_rows(rows)])
        rounds.run_round_now(draft)
        refresh(people)
        return Newcomer.objects.get().scores[0]

    people = newcomer_campaign("People", scorer=draft)
    vandalism = next(filter(is_vandalism, range(2, 41)))
    import_tasks(people, [write_rows([{"id": 1, "rev_ids": [vandalism]}])])
    mistaken = score_after_teaching(inverted=True)
    drafts.empty_pool(draft, owner.user)
    monkeypatch.setattr(schedule, "enqueue", lambda *_job: None)
    with django_capture_on_commit_callbacks(execute=True):
        sweep()
    is_due = bool(Campaign.objects.get(pk=people.pk).round_due_at)
    assert mistaken < score_after_teaching(inverted=False)
    assert is_due


def test_deleting_warns_if_the_drafts_model_scores_newcomers(draft, owner, client_of, write_rows):
    def is_warned():
        return "scores newcomers" in client_of(owner).get(url("campaign-settings", draft)).text

    rows = [{"rev_id": n, "damaging": is_vandalism(n)} for n in range(1, 41)]
    import_labels(draft, [write_rows(rows)])
    rounds.run_round_now(draft)
    assert not is_warned()
    people = newcomer_campaign("People")
    import_tasks(people, [write_rows([{"id": 1, "rev_ids": [3]}])])
    refresh(people)
    assert is_warned()
