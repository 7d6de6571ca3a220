"""Small campaigns, with the sizes that count as large brought down to them."""

from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone
from sklearn.metrics import average_precision_score, roc_auc_score

from labeling import jobs
from labeling.judging import audit, queue
from labeling.learning import chores, schedule, sizes, training
from labeling.learning.rounds import run_round, run_round_now
from labeling.models import Campaign, Checkpoint, Chore, Item, Round, Task
from labeling.quality import checkpoints
from labeling.store import history
from learner import crowd, thinning
from learner.evaluation import Evidence
from learner.features import shape
from tests.volunteers import GOOD, VANDALISM, truth, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(sizes, "LARGE_POOL", 10)
    monkeypatch.setattr(sizes, "MANY_LABELS", 5)
    monkeypatch.setattr(schedule, "REST", 0)


def do(kind):
    jobs.chore(Chore.objects.unclaimed().get(kind=kind).pk)


def retrain(campaign):
    Campaign.objects.update(round_due_at=timezone.now())
    return jobs.retrain(campaign.pk)


def test_rounds_go_on_with_the_old_prior_until_the_next_is_trained(make_campaign, large):
    campaign = make_campaign(200)
    old = run_round_now(campaign).model.prior
    history.mark_changed(campaign.wiki)
    assert run_round(campaign).model.prior == old
    do("prior")
    new = run_round(campaign).model.prior
    assert (new.pk > old.pk, list(campaign.wiki.priors.all())) == (True, [new])


def test_new_features_are_built_first_for_what_a_round_reads(make_campaign, large, monkeypatch):
    campaign = make_campaign(60)
    run_round_now(campaign)
    monkeypatch.setattr(shape, "VERSION", 99)
    monkeypatch.setattr(training, "MOST_REBUILT", 10)
    assert retrain(campaign) is None
    do("groundwork")
    assert retrain(campaign) == {"round": 2, "status": "finished"}
    assert "sh99" in Round.objects.get(number=2).model.version

    Item.objects.update(features_version="old")
    stale = Item.objects.filter(features_version="old")
    training.learn(campaign, seed=1)
    assert stale.count() == 50
    run_round(campaign)
    do("features")
    assert not stale.exists()


def test_standings_and_steering_are_left_to_chores(make_campaign, join, large):
    campaign = make_campaign(200, labels_per_task=2, audit_share=0)
    run_round_now(campaign)
    for name in ("Vera", "Wim"):
        work(join(campaign, name), 12)
        run_round(campaign)
    compared = campaign.memberships.values_list("tasks_compared", flat=True)
    weights = audit.frame(campaign).values_list("draw_weight", flat=True)
    assert (set(compared.all()), set(weights.all())) == ({0}, {audit.USUAL_DOUBT})
    do("standings")
    do("steering")
    assert min(compared.all()) > 5
    assert len(set(weights.all())) > 1

    Chore.objects.update(locked_until=timezone.now())
    run_round(campaign)
    assert list(Chore.objects.unclaimed().values_list("kind", flat=True)) == ["standings"]


def test_a_chore_is_taken_up_again_only_if_its_worker_died(campaign, monkeypatch):
    def killed(_campaign):
        raise SystemExit

    schedule.request_chore(campaign, "standings", "1")
    monkeypatch.setitem(chores.WORK, "standings", killed)
    with pytest.raises(SystemExit):
        do("standings")
    assert not Chore.objects.unclaimed().exists()
    Chore.objects.update(locked_until=timezone.now())
    monkeypatch.setitem(chores.WORK, "standings", lambda _campaign: 1 / 0)
    do("standings")
    assert Chore.objects.get().done == "1"


def test_only_a_large_campaign_rests_between_rounds(campaign, monkeypatch):
    def took_a_minute():
        Round.objects.update(started_at=timezone.now() - timedelta(minutes=1))

    retrain(campaign)
    took_a_minute()
    assert retrain(campaign)["round"] == 2
    took_a_minute()
    monkeypatch.setattr(sizes, "LARGE_POOL", 10)
    assert retrain(campaign) is None
    assert Campaign.objects.get().round_due_at


def test_thinning_keeps_the_rare_answer_and_each_answers_share():
    ids, answers = np.arange(1, 1011), np.r_[np.ones(30), np.zeros(970), np.full(10, np.nan)]
    rows, weights = thinning.thin(ids, answers, 100)
    assert (len(rows), answers[rows].sum(), weights.mean()) == (100, 30, pytest.approx(1))
    assert np.average(answers[rows], weights=weights) == pytest.approx(0.03)
    assert len(set(rows) - set(thinning.thin(ids[:980], answers[:980], 100)[0])) <= 3
    rows, weights = thinning.thin(ids[:100], answers[:100], 100)
    assert (list(rows), set(weights)) == (list(range(100)), {1})


def test_a_thinned_round_counts_every_label_and_doubts_the_latest(make_campaign, join, monkeypatch):
    monkeypatch.setattr(sizes, "MOST_TRAINED_ON", 60)
    monkeypatch.setattr(crowd, "CONFIDENT", 0.6)
    campaign = make_campaign(200, audit_share=0)
    member = join(campaign)
    work(member, 130)
    wrong = []
    while not wrong:
        [task_id] = work(member, 1, lambda _: GOOD)
        wrong = [task_id] if truth(task_id) == VANDALISM else []
    done = run_round(campaign)
    lesson = training.learn(campaign, seed=1, ranks=False)
    assert len(lesson.labels["damaging"].answers) == 60
    assert sum(lesson.figures["damaging"].values()) == done.tasks_trained_on > 130
    assert list(Task.objects.filter(is_doubted=True).values_list("pk", flat=True)) == wrong


def test_chances_stay_true_when_tasks_are_drawn_between_batches(make_campaign, join, monkeypatch):
    campaign = make_campaign(300, audit_share=1)
    monkeypatch.setattr(audit, "LOCKED_AT_ONCE", 10)
    tasks, true_chances, names = audit.frame(campaign).order_by("pk"), {}, iter(range(99))

    def draw():
        queue.deal(join(campaign, f"Volunteer {next(names)}"))
        reached = audit.Draw.of(campaign).threshold
        for pk, weight in tasks.values_list("pk", "draw_weight"):
            true_chances[pk] = max(true_chances.get(pk, 0), min(1, weight * reached))

    def set_weights_then_draw(*arguments, original=audit._set_weights):
        original(*arguments)
        draw()

    draw()
    monkeypatch.setattr(audit, "_set_weights", set_weights_then_draw)
    ids = tasks.values_list("pk", flat=True)
    audit.reweigh(campaign, [(0.1 * (1 + pk % 5), pk) for pk in ids])
    line = audit.Draw.of(campaign)
    found = {x.pk: line.probability(x.draw_probability, x.draw_weight) for x in tasks.all()}
    assert found == pytest.approx(true_chances)
    assert 0 < min(found.values()) < 1
    assert all((x.lot < found[x.pk] - 1e-9) == bool(x.drawn_at) for x in tasks.all())


def test_old_checkpoints_are_thinned_evenly(campaign):
    shared = {"campaign": campaign, "recipe": campaign.recipe.name, "scores": b"", "kappas": {}}
    Checkpoint.objects.bulk_create(Checkpoint(labels=100 * n, **shared) for n in range(300))
    kept = checkpoints.checkpoints_of(campaign, training.Lesson(campaign.recipe, None))
    labels = [each.labels for each in kept]
    assert (len(labels), Checkpoint.objects.count(), labels[0]) == (64, 64, 0)
    assert labels[-12:] == list(range(28_800, 30_000, 100))
    assert np.diff(labels).max() <= 1000


def test_a_large_audit_has_the_areas_of_exact_ranks():
    rng = np.random.default_rng(0)
    scores = rng.beta(0.3, 3, 20_000)
    answers = rng.random(len(scores)) < scores
    found = Evidence.of_census(answers).areas(scores)
    assert found["roc_auc"][0] == pytest.approx(roc_auc_score(answers, scores), abs=1e-4)
    assert found["pr_auc"][0] == pytest.approx(average_precision_score(answers, scores), abs=5e-4)
