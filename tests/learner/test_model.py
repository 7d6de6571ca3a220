from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from labeling.learning.labelled_files import read_labelled
from learner import model, simulation, storage
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY, GENERAL_MODELS
from learner.curves import Point, curves
from learner.features import FeatureSet
from learner.model import Labels
from learner.table import Table
from learner.threads import one_thread
from tests.learner.data import history, numbers

fit = one_thread(model.fit)
TABLE, ANSWERS, TRUTH = numbers(8000)
BEST = roc_auc_score(ANSWERS, TRUTH)


@pytest.mark.parametrize("kind", [*GENERAL_MODELS, "linear"])
def test_each_model_learns_reproducibly_and_survives_storage(kind):
    first, second = (fit(Labels(TABLE[:400], ANSWERS[:400]), TABLE, kind=kind) for _ in range(2))
    scores = first.probability(TABLE[400:])
    assert roc_auc_score(ANSWERS[400:], scores) > BEST - 0.06
    assert (storage.loads(storage.dumps(second)).probability(TABLE[400:]) == scores).all()


@pytest.mark.parametrize("kind", [*GENERAL_MODELS, "linear"])
def test_two_labels_and_odd_columns_are_no_trouble(kind):
    table = Table.of_numbers("abc", [[0, np.nan, 5], [1, np.nan, 5], [np.inf, 2, 5]])
    scores = fit(Labels(table[:2], np.array([False, True])), table, kind=kind).probability(table)
    assert ((scores > 0) & (scores < 1)).all()


def test_one_class_and_no_prior_gives_no_model():
    assert fit(Labels(TABLE[:9], np.zeros(9, bool), revert_suggests=True), TABLE) is None


@one_thread
def mean_probabilities(table, answers, kind, seed):
    """Over the true rate, after 300 active labels: as corrected, and as learned."""
    trial, strategy = simulation.halves(table, answers, seed), STRATEGIES[DEFAULT_STRATEGY]
    trial = replace(trial, pool=trial.pool[:3000])
    *_, (_, last) = simulation.turns(trial, strategy, budget=300, seed=seed, kind=kind)
    both = last, replace(last, slope=1, intercept=0)
    return [each.probability(table[trial.test]).mean() / answers.mean() for each in both]


@pytest.mark.parametrize("kind", ["blend", "forest"])
def test_probabilities_on_real_edits_are_corrected_for_active_selection(corpus, kind):
    data = read_labelled(corpus / "tables/pan10-features.csv.xz", "vandalism", FeatureSet())
    corrected, learned = np.mean([mean_probabilities(*data, kind, seed) for seed in range(3)], 0)
    assert corrected == pytest.approx(1, abs=0.2)
    assert kind == "blend" or learned > 2


def test_probabilities_are_corrected_for_pool_sampling():
    rng = np.random.default_rng(1)
    reverted = rng.random(len(TABLE)) < np.where(ANSWERS, 0.89, 0.1)
    chance = np.where(reverted, 1, 0.1)
    pool = np.flatnonzero(rng.random(len(TABLE)) < chance)
    assert ANSWERS[pool].mean() > 3 * ANSWERS.mean()
    fitted = fit(Labels(TABLE[pool], ANSWERS[pool], chance[pool]), TABLE[pool])
    assert fitted.probability(TABLE).mean() == pytest.approx(ANSWERS.mean(), rel=0.2)


def test_a_model_does_not_lean_on_a_column_that_may_be_missing():
    table = TABLE.with_columns(["giveaway"], ANSWERS)
    labels = Labels(replace(table, optional=((("giveaway",), 0.5),))[:800], ANSWERS[:800])
    scores = fit(labels, table).probability(TABLE[800:])
    assert roc_auc_score(ANSWERS[800:], scores) > BEST - 0.04
    assert scores.mean() == pytest.approx(ANSWERS.mean(), rel=0.4)


def replay(answers, name, budget=200):
    trial = simulation.halves(TABLE[:3000], answers[:3000], seed=0)
    return list(simulation.replay(trial, name, STRATEGIES[name], budget=budget, seed=0))


def test_a_simulation_is_reproducible_and_ends_at_its_budget():
    points = replay(ANSWERS, "uncertainty", 130)
    assert points == replay(ANSWERS, "uncertainty", 130)
    assert [point.labels for point in points][-2:] == [100, 130]
    assert points[-1].roc_auc > BEST - 0.1


def test_shuffled_labels_score_at_chance():
    shuffled = np.random.default_rng(0).permutation(ANSWERS)
    assert replay(shuffled, "uncertainty")[-1].roc_auc == pytest.approx(0.5, abs=0.07)


def test_an_editors_consecutive_edits_stay_on_one_side():
    past = history(FeatureSet(["shape"]))
    trial = simulation.halves(past.table, past.reverted, seed=3)
    editors = past.table.places["editor"]
    assert len(trial.pool) == len(trial.test) == 200
    assert not set(editors[trial.pool]) & set(editors[trial.test])


def test_history_never_includes_a_test_edit_or_its_neighbours(monkeypatch):
    features, given = FeatureSet(["shape"]), []
    past = history(features)
    monkeypatch.setattr(simulation.prior, "fit", lambda kept, _: given.append(kept))
    trial = simulation.Trial(past.table, past.reverted, np.arange(5), np.array([9]))
    simulation.with_prior(trial, past, features)
    assert set(range(1, 401)) - set(given[0].table.places["id"]) == {9, 10, 11}


def test_labels_needed_against_random():
    scores = {"random": [0.3, 0.4, 0.5], "quick": [0.5, 0.6, 0.7], "slow": [0.1, 0.2, 0.3]}
    points = [
        Point(name, seed, labels, 0.9, score + seed / 50, 0, 0)
        for name, row in scores.items()
        for labels, score in zip([100, 200, 400], row, strict=True)
        for seed in (0, 1)
    ]
    assert [(curve.strategy, curve.labels_needed, curve.saving) for curve in curves(points)] == [
        ("quick", 100, 4),
        ("random", 400, 1),
        ("slow", None, None),
    ]
