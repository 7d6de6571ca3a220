import json
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest
from django.db import connection

from labeling.campaigns.exports import ExportOptions, export_csv, export_lines
from labeling.imports.dumps import import_dumps
from labeling.judging import queue
from labeling.judging.labels import save_label, skip
from labeling.models import ItemText, Task
from labeling.sources.sampling import PoolRules
from learner.sampling import AUDIT_PARTITION_SHARE
from tests.builders import Rev, dump, eventful_history, page
from tests.volunteers import GOOD, VANDALISM, exported, work

SMALL = [Rev(1, "Terns."), Rev(2, "Terns. POOP", "192.0.2.9", "lol"), Rev(3, "Terns.")]


def test_an_observation(make_campaign, join):
    campaign = make_campaign(SMALL)
    Task.objects.update(split="train")
    work(join(campaign), answer=lambda _: {"damaging": True})
    assert exported(campaign)[1] == {
        "rev_id": 2,
        "damaging": True,
        "goodfaith": None,
        "reverted_for_damage": True,
        "autolabel": {"needs_review": True, "review_reason": "reverted edit"},
        "auto_labeled": False,
        "wiki": "testwiki",
        "label_source": "person",
        "vote_count": 1,
        "split": "train",
        "strategy": "random",
        "round": None,
        "rank": None,
        "pool_probability": 1,
    }


def test_a_revert_is_never_exported_as_a_judgment(make_campaign):
    campaign = make_campaign(SMALL)
    assert exported(campaign) == []
    assert ["damaging" in row for row in exported(campaign, all=True)] == [False] * 3


def test_text_comes_on_request_and_labels_outlive_it(make_campaign, join):
    campaign = make_campaign(SMALL)
    work(join(campaign), answer=lambda _: GOOD)
    row = exported(campaign, text=True)[1]
    assert (row["user"], row["comment"], row["added_text"]) == ("192.0.2.9", "lol", " POOP")
    ItemText.objects.all().delete()
    assert exported(campaign, text=True) == exported(campaign)
    assert len(exported(campaign)) == 3


def test_votes_are_each_persons_last_word(make_campaign, join):
    campaign = make_campaign(SMALL[:1], labels_per_task=2)
    vera, wim = join(campaign), join(campaign, "Wim")
    [task_id] = work(vera, answer=lambda _: GOOD)
    work(wim, answer=lambda _: VANDALISM)
    save_label(vera, task_id, VANDALISM)
    [row] = exported(campaign, votes=True)
    votes = [(vote["labeler"], vote["answers"]) for vote in row["votes"]]
    assert votes == [("Wim", VANDALISM), ("Vera", VANDALISM)]


def test_imported_keys_come_back_but_never_pose_as_a_verdict(make_campaign):
    campaign = make_campaign(SMALL[:1])
    Task.objects.update(data={"batch": [7], "damaging": True, "rev_id": 0})
    [row] = exported(campaign, all=True)
    assert (row["batch"], row["rev_id"], "damaging" in row) == ([7], 1, False)


@pytest.mark.parametrize(("kind", "first"), [("edit", "rev_id"), ("page", "id")])
def test_a_table_starts_with_the_id_of_its_kind(make_campaign, kind, first):
    campaign = make_campaign(0)
    campaign.kind = kind
    header = b"".join(export_csv(campaign, ExportOptions())).decode("utf-8-sig")
    assert header.split() == [f'"{first}","damaging","goodfaith"']


def audit_weights(campaign):
    return {row["rev_id"]: row["weight"] for row in exported(campaign) if row["split"] == "audit"}


def test_audit_rows_are_weighted_back_through_the_pool_the_draw_and_skips(make_campaign, join):
    campaign = make_campaign(500, rules=PoolRules(size=300), audit_share=1)
    member = join(campaign)
    skip(member, queue.deal(member)[0])
    work(member, 20)
    drawn = campaign.tasks.exclude(drawn_at=None).count()
    rows = exported(campaign)
    for row in rows:
        chance = (
            row["pool_probability"] * AUDIT_PARTITION_SHARE * row["draw_probability"] * 20 / drawn
        )
        assert 0 < row["draw_probability"] <= 1
        assert row["weight"] == pytest.approx(1 / chance)
    assert {row["pool_probability"] for row in rows} == {1, 0.5}


def test_weights_stay_right_when_the_pool_grows(make_campaign, join, write):
    later = write(dump(page(eventful_history(200, first=1001), id=2)))
    ratios = {"early": [], "late": []}
    for _ in range(12):
        campaign = make_campaign(200, audit_share=1)
        member = join(campaign)
        work(member, 15)
        import_dumps(campaign, [later])
        work(member, 20)
        weights = audit_weights(campaign)
        for cohort, ids in [("early", range(1, 201)), ("late", range(1001, 1201))]:
            frame = campaign.tasks.filter(split="audit", item__edit__rev_id__in=ids).count()
            estimate = sum(weights.get(rev_id, 0) for rev_id in ids) * AUDIT_PARTITION_SHARE
            ratios[cohort].append(estimate / frame)
    assert [mean(values) for values in ratios.values()] == pytest.approx([1, 1], abs=0.2)


@pytest.mark.django_db(transaction=True)
def test_an_export_is_one_snapshot_and_holds_up_nobody(make_campaign, join):
    campaign = make_campaign(700)
    member = join(campaign)

    def label_meanwhile():
        try:
            return work(member, 30)
        finally:
            connection.close()

    chunks = export_lines(campaign, ExportOptions(all=True, votes=True))
    first = next(chunks)
    with ThreadPoolExecutor(1) as thread:
        assert len(thread.submit(label_meanwhile).result()) == 30
    rows = [json.loads(line) for line in b"".join([first, *chunks]).splitlines()]
    assert len(first.splitlines()) < len(rows) == 700
    assert not any(row["votes"] or row["vote_count"] for row in rows)
    assert len(exported(campaign)) == 30
