"""Newcomers from files and dumps, their scores, and their erasure."""

import json
import re

import pytest
from django.core.management import CommandError, call_command

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports import dumps
from labeling.imports.lists import import_labels, import_tasks
from labeling.imports.newcomers import import_dumps
from labeling.intake import newcomer as intake
from labeling.judging import queue
from labeling.learning import priors
from labeling.learning.rounds import run_round_now
from labeling.learning.scoring import score_rows
from labeling.learning.training import learn
from labeling.models import Campaign, Newcomer, Part, Wiki
from labeling.models.newcomers import person_key
from labeling.newcomers import scorers
from labeling.newcomers.rescoring import refresh
from labeling.newcomers.roster import newcomers_of
from labeling.quality.frames import load_frame
from labeling.sources.files import read_rows
from labeling.sources.sampling import PoolRules
from labeling.store import hiding
from labeling.store.features import feature_set_of, stored_features
from learner.sampling import in_audit_partition, lot
from tests.builders import HIDDEN, START, Rev, dump, eventful_history, is_vandalism, page
from tests.volunteers import GOOD, VANDALISM, exported, work


def newcomer_campaign(name="Newcomers", wiki="testwiki"):
    form = BUILT_IN_FORMS["newcomer"]
    return create_campaign(wiki=wiki, name=name, form_name="newcomer", questionnaire=form)


@pytest.fixture
def people(db):
    return newcomer_campaign()


@pytest.fixture
def rows(write_rows):
    return lambda *rows: write_rows(rows, "newcomers.jsonl")


@pytest.fixture
def history(write):
    """A dump in which "User 7" has the account id 7."""

    def history(*pages):
        return write(re.sub(r"User (\d+)</username>", r"\g<0><id>\1</id>", dump(*pages)))

    return history


def crowd(count):
    """Each vandal is a newcomer with an id from 1000, and each author makes two edits."""
    revisions = eventful_history(count)
    for rev in revisions:
        if rev.editor != "Patroller":
            rev.editor = f"User {1000 + rev.id if is_vandalism(rev.id) else 1 + rev.id // 2}"
    return page(revisions)


def by_user(campaign):
    return {each.user_id: each for each in newcomers_of(campaign)}


def test_real_newcomers_are_imported_trained_on_scored_and_exported(people, corpus):
    path = corpus / "people/newcomers.jsonl.xz"
    given = [row.values for row in read_rows(path)]
    import_labels(people, [path], random_sample=True)
    run_round_now(people)

    out = exported(people)
    assert [{key: row[key] for key in given[0]} for row in out] == given
    splits = {(row["user_id"], row["split"]) for row in out}
    assert len(splits) == 397
    assert {split for _, split in splits} == {"train", "audit"}
    scored = list(score_rows(people, read_rows(path)))
    assert [(x["id"], x["user_id"]) for x in scored] == [(x["id"], x["user_id"]) for x in given]
    said = [each["probability"]["goodfaith"] > 0.5 for each in scored]
    assert sum(a == row["goodfaith"] for a, row in zip(said, given, strict=True)) > 313


@pytest.mark.parametrize(
    ("cell", "scores"),
    [
        ("[0.25, 0.5]", [0.25, 0.5]),
        ("0.25,0.5", [0.25, 0.5]),
        ("0.25|5e-1", [0.25, 0.5]),
        ("{0.25 0.5}", [0.25, 0.5]),
        ("0,25;0,5", [0.25, 0.5]),
        ("0,125", [0.125]),
        ("[0,1]", [0, 1]),
        ("0", [0]),
    ],
)
def test_lists_as_people_save_them_need_no_database(write, cell, scores):
    campaign = Campaign(wiki=Wiki(name="testwiki"), kind="newcomer")
    [row] = read_rows(write(f'User ID,Scores\n7,"{cell}"\n', "people.csv"))
    listed, features = intake.read(row, campaign), stored_features(campaign)
    [packed] = intake.measure(campaign, [listed], features)
    assert listed.arrival.scores == scores
    assert features.named_values(packed)["scored_edits"] == len(scores)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ({"scores": [0.5]}, "no id or user_id"),
        ({"id": 2, "scores": []}, "needs rev_ids or scores"),
        ({"id": 2, "scores": [0.5, 1.5]}, "1.5, which is not a probability"),
        ({"id": 2, "scores": [0.5] * 10_001}, "over 10,000"),
        ({"id": 2, "rev_ids": [5]}, "must not be mixed"),
    ],
)
def test_a_faulty_row_is_refused_before_any_write(people, rows, row, problem):
    with pytest.raises(Refusal, match=f"line 2: .*{problem}"):
        import_tasks(people, [rows({"id": 1, "scores": [0.1]}, row)])
    assert not Newcomer.objects.exists()


def test_a_newcomer_is_dealt_only_once_there_are_edits_to_show(people, rows, history, join):
    row = {"user_id": 7, "user": "User 7", "rev_ids": [1], "scores": [0.2]}
    import_tasks(people, [rows(row, {"id": "x", "scores": [0.9]})])
    member = join(people)
    assert queue.deal(member) == []
    edits = create_campaign(wiki="testwiki", name="Edits")
    path = history(page([Rev(1, "Terns dive.", "User 7")]))
    dumps.import_dumps(edits, [path])
    refresh(people)
    assert queue.deal(member) == [by_user(people)[7].item.tasks.get().pk]
    assert by_user(people)[7].scores == [0.2]
    assert [each.get("user") for each in exported(people, all=True)] == [None, None]
    assert [each.get("user") for each in exported(people, all=True, text=True)] == ["User 7", None]
    with pytest.raises(Refusal, match="differ in scale"):
        import_dumps(people, [path])


def test_more_edits_refine_a_newcomer_in_one_campaign_alone(people, rows):
    other = newcomer_campaign("Other")
    for campaign in (people, other):
        import_tasks(campaign, [rows({"user_id": 7, "rev_ids": [1, 2], "scores": [0.1, 0.2]})])
    import_tasks(people, [rows({"user_id": "7", "rev_ids": [2, 3], "scores": [0.2, 0.3]})])
    assert [(x.scores, x.edit_count) for x in newcomers_of(people)] == [([0.1, 0.2, 0.3], 3)]
    assert by_user(other)[7].scores == [0.1, 0.2]


def test_a_dump_gives_accounts_first_edits_in_any_order_of_files(people, history):
    early = [
        Rev(1, "a", "User 1"),
        Rev(2, "a junk", "User 2"),
        Rev(3, "a", "User 1"),
        Rev(4, "b", "192.0.2.1"),
        Rev(5, "c", "TidyBot"),
        Rev(6, "d", "~2025-17"),
        Rev(7, "e", "User 0"),
        Rev(8, "f", "User 2", HIDDEN),
    ]
    late = [Rev(number, f"text {number}", "User 1") for number in range(20, 40)]
    files = [history(page(late, id=2, title="Gull")), history(page(early))]
    import_dumps(people, files[:1])
    assert by_user(people)[1].rev_ids == list(range(20, 30))
    report = import_dumps(people, files)

    found = by_user(people)
    assert (report.eligible, report.added) == (2, 1)
    assert found[1].rev_ids == [1, 3, *range(20, 28)]
    vandal = found[2]
    assert (vandal.rev_ids, vandal.reverted_count, vandal.namespace) == ([2], 1, 0)
    assert (vandal.item.text.author, vandal.person) == ("User 2", person_key("User 2"))
    later = newcomer_campaign("Later")
    import_dumps(later, files, PoolRules(since=START.replace(minute=2)))
    assert list(by_user(later)) == [2]


def test_the_lot_and_the_partition_fall_on_the_person_from_any_source(people, history, rows):
    report = import_dumps(people, [history(crowd(100))], PoolRules(size=30, history_size=0))
    chance = 30 / report.eligible
    everyone = {1 + pk // 2 for pk in range(1, 101) if pk % 5 < 3} | set(range(1003, 1100, 5))
    drawn = {pk for pk in everyone if lot("testwiki", f"user:{pk}") < chance}
    assert {pk for pk in by_user(people) if pk} == drawn
    assert set(people.tasks.values_list("pool_probability", flat=True)) == {chance}
    listed = newcomer_campaign("Listed")
    import_tasks(listed, [rows(*({"id": -pk, "user_id": pk, "scores": [0.5]} for pk in drawn))])
    audited = {pk for pk in drawn if in_audit_partition("testwiki", f"user:{pk}")}
    for campaign in (people, listed):
        tasks = campaign.tasks.filter(split="audit").exclude(item__newcomer__user_id=None)
        assert set(tasks.values_list("item__newcomer__user_id", flat=True)) == audited != set()


def test_a_person_whose_seed_trains_is_not_measured(people, rows):
    def sessions(name, user_ids):
        said = ({"user_id": pk, "scores": [0.5], "goodfaith": True} for pk in user_ids)
        return [rows(*({"id": name} | each for each in said))]

    audited = [pk for pk in range(1, 40) if in_audit_partition("testwiki", f"user:{pk}")]
    import_labels(people, sessions("first", audited[:1]))
    import_labels(people, sessions("second", audited), random_sample=True)
    measured = people.tasks.filter(pk__in=load_frame(people, learn(people, seed=0)).task_ids)
    assert sorted(measured.values_list("item__newcomer__user_id", flat=True)) == audited[1:]


def test_scores_come_from_the_prior_and_then_from_an_edit_campaign(people, history, rows, join):
    path = history(crowd(200))
    import_dumps(people, [path])
    run_round_now(people)
    found = by_user(people)
    assert found[1053].scored_by.startswith("prior/")
    assert found[1053].scores[0] > 0.5 > max(found[26].scores)
    asked = rows({"user_id": 1053, "rev_ids": [53]}, {"user_id": 26, "rev_ids": [50, 51]})
    vandal, author = (x["probability"]["goodfaith"] for x in score_rows(people, read_rows(asked)))
    assert vandal < 0.5 < author

    edits = create_campaign(wiki="testwiki", name="Edits")
    dumps.import_dumps(edits, [path])
    work(join(edits), 60)
    run_round_now(edits)
    with pytest.raises(Refusal, match="scorer has changed"):
        list(score_rows(people, read_rows(asked)))
    refresh(people)
    first = by_user(people)[1053]
    assert first.scored_by.startswith(f"{edits.pk}/")
    assert first.scores != found[1053].scores
    betas = scorers.scorer_for(people)._start_from_verdicts()
    assert first.start["other"] == pytest.approx(betas.other)
    assert betas.log_odds([0.95]) < 0 < betas.log_odds([0.05])
    run_round_now(edits)
    refresh(people)
    assert by_user(people)[1053].scores == first.scores


def test_the_scorer_is_an_edit_campaign_on_the_same_wiki(people):
    near, far = (create_campaign(wiki=name, name="Edits") for name in ("testwiki", "otherwiki"))
    for wrong in (far, people):
        with pytest.raises((Refusal, CommandError), match="same wiki"):
            call_command("configure", people.pk, "--scorer", wrong.pk)
    call_command("configure", people.pk, "--scorer", near.pk)
    assert Campaign.objects.get(pk=people.pk).scorer == near


def test_erasure_takes_the_name_and_the_scores_for_good(people, history, rows):
    path = history(page([Rev(1, "a", "User 7"), Rev(2, "b", "User 7"), Rev(3, "c", "User 8")]))
    dumps.import_dumps(create_campaign(wiki="testwiki", name="Edits"), [path])
    listed = rows(
        {"user_id": 7, "user": "User 7", "rev_ids": [1, 2], "scores": [0.1, 0.9]},
        {"user_id": 8, "rev_ids": [3], "scores": [0.4]},
    )
    import_tasks(people, [listed])
    assert by_user(people)[8].person == person_key("User 8")
    hiding.erase_hidden(people.wiki, {2: False, 3: False})
    for _ in range(2):
        left = Newcomer.objects.order_by("user_id").values_list("scores", "person")
        assert list(left) == [([0.1], ""), ([], "")]
        out = json.dumps(exported(people, all=True, text=True))
        assert not re.search("User|scores", out)
        import_tasks(people, [listed])


def test_an_audited_newcomers_edits_teach_the_prior_nothing(people, history):
    import_dumps(people, [history(crowd(200))])
    taught = set(priors.load_history(people.wiki, feature_set_of(people.wiki))[0])
    parts = Part.objects.filter(edit__in_audit_partition=False)
    audited, others = (
        set(parts.filter(whole__in_audit_partition=side).values_list("edit", flat=True))
        for side in (True, False)
    )
    assert (len(audited) > 5, audited & taught, others <= taught) == (True, set(), True)


def test_labels_on_an_audited_newcomers_edits_do_not_move_their_scores(people, history, join):
    path, edits = history(crowd(200)), create_campaign(wiki="testwiki", name="Edits")
    dumps.import_dumps(edits, [path])
    import_dumps(people, [path])
    work(join(edits))
    their_edits = priors.of_audited_newcomers().values("edit")
    theirs = edits.tasks.filter(split="train", item__in=their_edits)

    def after_judging_them(verdict):
        theirs.update(verdict=verdict)
        edits.labels.filter(task__in=theirs).update(answers=verdict)
        run_round_now(edits)
        Newcomer.objects.update(scored_by="")
        refresh(people)
        sides = (newcomers_of(people).filter(item__in_audit_partition=x) for x in (True, False))
        return [list(each.order_by("pk").values_list("scores", flat=True)) for each in sides]

    (audited, others), (audited_again, others_again) = map(after_judging_them, [GOOD, VANDALISM])
    assert len(audited) > 10
    assert all(audited)
    assert audited == audited_again
    assert others != others_again
