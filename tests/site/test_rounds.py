from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from labeling import jobs
from labeling.judging import queue
from labeling.judging.labels import save_label
from labeling.learning import rounds, schedule, training
from labeling.learning.rounds import RoundInProgress, run_round
from labeling.learning.scoring import current_model
from labeling.models import Assignment, Campaign, Item, QueueEntry, Round, Task
from labeling.support import locks
from tests.builders import is_vandalism
from tests.volunteers import GOOD, VANDALISM, rev_id_of, work
from tests.waiting import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def sent(monkeypatch):
    sent = []
    monkeypatch.setattr(schedule.app, "send_task", lambda name, ids, **_: sent.extend(ids))
    return sent


def ranking(campaign):
    campaign.refresh_from_db()
    return list(campaign.current_round.queue.order_by("rank").values_list("task", flat=True))


def hold_lock(campaign, seconds):
    until = timezone.now() + timedelta(seconds=seconds)
    return campaign.rounds.create(number=campaign.rounds.count() + 1, locked_until=until)


@pytest.mark.parametrize(("size", "stand_in"), [(30, "cold_start"), (200, "prior")])
def test_with_no_labels_both_classes_come_early(make_campaign, size, stand_in):
    campaign = make_campaign(size)
    assert run_round(campaign).strategy == stand_in
    assert 2 <= sum(is_vandalism(rev_id_of(pk)) for pk in ranking(campaign)[:10]) <= 7


@pytest.mark.parametrize("answers", [GOOD, {"damaging": None}, {"damaging": True}])
def test_one_class_is_no_trouble(campaign, volunteer, answers):
    work(volunteer, 10, lambda _: answers)
    assert run_round(campaign).status == "finished"
    assert ranking(campaign)


@pytest.mark.parametrize("strategy", ["uncertainty:0.4-0.6", "bald", "margin"])
def test_a_round_learns_each_question_and_the_queue_follows_it(
    make_campaign, join, strategy, settings
):
    settings.PLUGIN_STRATEGIES = {"margin": "modAL.uncertainty.margin_sampling"}
    campaign = make_campaign(200, strategy=strategy, audit_share=0)
    work(join(campaign), 60)
    done = run_round(campaign)

    fresh = list(campaign.tasks.filter(vote_count=0).values_list("item__key", "item__features"))
    found = current_model(campaign).score_packed([bytes(packed) for _, packed in fresh])
    truth = np.array([is_vandalism(int(key)) for key, _ in fresh])
    assert ([row["damaging"] > 0.5 for row in found] == truth).mean() > 0.95
    assert ([row["goodfaith"] > 0.5 for row in found] != truth).mean() > 0.95

    hand = queue.deal(join(campaign, "Wim"))
    assert set(hand) == set(ranking(campaign)[: len(hand)])
    chosen = Assignment.objects.filter(task__in=hand)
    assert set(chosen.values_list("strategy", "round")) == {(strategy, done.pk)}


def test_audit_tasks_neither_train_nor_are_ranked(make_campaign, join):
    campaign = make_campaign(100, audit_share=0.5)
    work(join(campaign), 20)
    labelled = campaign.tasks.labelled()
    assert labelled.filter(split="audit").exists()
    assert run_round(campaign).tasks_trained_on == labelled.filter(split="train").count()
    assert not QueueEntry.objects.filter(task__split="audit").exists()


def test_tasks_that_wait_for_a_second_opinion_come_first(make_campaign, join):
    campaign = make_campaign(100, labels_per_task=2, audit_share=0)
    started = work(join(campaign), 8)
    run_round(campaign)
    assert set(ranking(campaign)[:8]) == set(started)


def test_after_the_ranking_comes_the_stored_order(campaign, volunteer, monkeypatch):
    monkeypatch.setattr(training, "QUEUE_LENGTH", 4)
    run_round(campaign)
    assert len(work(volunteer)) == 40
    assert Assignment.objects.exclude(rank=None).count() == 4


def test_a_failed_round_leaves_the_last_one_in_place(campaign, monkeypatch):
    first = run_round(campaign)
    before = ranking(campaign)
    monkeypatch.setattr(rounds.RoundModel.objects, "create", lambda **_: 1 / 0)
    failed = run_round(campaign)
    assert (failed.status, "ZeroDivisionError" in failed.error) == ("failed", True)
    assert (ranking(campaign), campaign.current_round) == (before, first)
    assert campaign.current_round.model.archive


def test_one_round_at_a_time_until_the_lock_expires(campaign):
    stuck = hold_lock(campaign, 60)
    with pytest.raises(RoundInProgress):
        run_round(campaign)
    Round.objects.update(locked_until=timezone.now())
    assert run_round(campaign).status == "finished"
    stuck.refresh_from_db()
    assert stuck.status == "abandoned"


def test_a_round_that_lost_its_lock_publishes_nothing(campaign, monkeypatch):
    def overtaken(*_):
        Round.objects.update(status="abandoned")

    monkeypatch.setattr(rounds, "update_standings", overtaken)
    assert run_round(campaign).status == "abandoned"
    assert not QueueEntry.objects.exists()


def test_a_slow_round_keeps_its_lock(campaign, monkeypatch):
    def slow(*_):
        first = Round.objects.get().locked_until
        wait_for(lambda: Round.objects.get().locked_until > first)

    monkeypatch.setattr(locks, "LOCK_TIME", timedelta(seconds=0.3))
    monkeypatch.setattr(rounds, "update_standings", slow)
    assert run_round(campaign).status == "finished"


def test_stale_features_are_rebuilt(campaign):
    stored = Item.objects.filter(in_audit_partition=False).values_list("pk", "features")
    before = dict(stored.all())
    Item.objects.update(features=b"", features_version="0")
    run_round(campaign)
    assert dict(stored.all()) == before


def test_steady_labeling_asks_once_and_cannot_postpone_the_round(campaign, volunteer, sent):
    run_round(campaign)
    work(volunteer, 1)
    due = Campaign.objects.get().round_due_at
    work(volunteer, 5)
    assert (sent, Campaign.objects.get().round_due_at) == ([campaign.pk], due)

    jobs.retrain(campaign.pk)
    jobs.retrain(campaign.pk)
    assert campaign.rounds.count() == 2
    work(volunteer, 1)
    assert sent == [campaign.pk] * 2


def test_the_sweep_restarts_what_was_lost_and_nothing_else(campaign, volunteer, sent, settings):
    settings.ROUND_DELAY = timedelta(0)

    def swept():
        sent.clear()
        jobs.sweep()
        return sent == [campaign.pk]

    assert swept(), "the import's message was lost"
    jobs.retrain(campaign.pk)
    assert not swept()

    save_label(volunteer, queue.deal(volunteer)[0], VANDALISM)
    Campaign.objects.update(round_due_at=None)
    assert swept(), "the request died just after its commit"
    jobs.retrain(campaign.pk)

    hold_lock(campaign, -1)
    assert swept(), "the worker was killed"
    assert Task.objects.labelled().count() == 1
