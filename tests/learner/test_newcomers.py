import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score

from benchmarks import newcomers as benchmark
from learner import model, neighbours, simulation, storage
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY, OWN_MODELS, models_for
from learner.loop import take_turn
from learner.newcomers.betas import Betas, betas_of
from learner.newcomers.facts import FirstEdits
from learner.newcomers.features import MEAN, NewcomerFeatures, suspects
from learner.newcomers.fitting import fit_betas
from learner.table import Table

TRUE = Betas((1.5, 5), (3, 2.5), math.log(3))
FEATURES = NewcomerFeatures()


def table_of(people, start=None):
    return FEATURES.table(FEATURES.extract(FirstEdits(scores, start)) for scores in people)


def invented(count, seed):
    rng = np.random.default_rng(seed)
    answers = rng.random(count) < 0.75
    shapes = [TRUE.desirable if good else TRUE.other for good in answers]
    return [rng.beta(*shape, rng.geometric(0.5)).tolist() for shape in shapes], answers


PEOPLE, ANSWERS = invented(1500, seed=0)
TABLE = table_of(PEOPLE)


def fitted(count, kind="desirability", table=TABLE):
    labels = model.Labels(table[:count], ANSWERS[:count], revert_suggests=False)
    return model.fit(labels, table[count:], kind=kind)


def test_the_ratio_is_of_beta_densities_tempered_by_the_root_of_the_count():
    scores = [0.1, 0.2, 0.7, 0.4]
    good, bad = stats.beta(*TRUE.desirable), stats.beta(*TRUE.other)
    ratio = (good.logpdf(scores) - bad.logpdf(scores)).sum()
    assert TRUE.log_odds(scores) == pytest.approx(math.log(3) + ratio / 2)
    assert TRUE.densities(0.3) == pytest.approx((good.pdf(0.3), bad.pdf(0.3)))
    assert TRUE.log_odds([]) == TRUE.log_odds([math.nan]) == math.log(3)


def test_the_ratio_survives_certain_scores_and_thousands_of_edits():
    odds = [TRUE.log_odds(scores) for scores in ([1] * 9000, [1], [0], [0] * 9000)]
    assert odds == sorted(odds)
    assert np.isfinite([*odds, *TRUE.densities(0), *TRUE.densities(1)]).all()


def test_pages_can_use_the_ratio_without_numpy():
    code = "import sys, learner.newcomers.facts; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_fitting_recovers_the_distributions():
    rng = np.random.default_rng(1)
    found = fit_betas(rng.beta(*TRUE.desirable, 15000), rng.beta(*TRUE.other, 5000))
    assert found.desirable == pytest.approx(TRUE.desirable, rel=0.06)
    assert found.other == pytest.approx(TRUE.other, rel=0.06)
    assert found.prior_log_odds == pytest.approx(math.log(3), abs=0.01)


@pytest.mark.parametrize(("low", "high"), [(0, 1), (0.2, 0.8)])
def test_a_few_identical_scores_give_a_modest_fit(low, high):
    found = fit_betas([low] * 3, [high] * 3)
    assert 0 < found.log_odds([0.2]) < 3
    assert -3 < found.log_odds([0.8]) < 0


def test_too_few_scores_give_no_fit():
    assert fit_betas([0.1] * 50, [0.9, 0.8]) is None
    assert fit_betas([], []) is None


def test_without_scores_only_their_number_is_known():
    values = FEATURES.named_values(FEATURES.extract(FirstEdits([], TRUE)))
    assert {name: v for name, v in values.items() if v is not None} == {"scored_edits": 0}


def test_a_start_is_the_model_until_newcomers_are_labelled():
    table = table_of(PEOPLE[:20], TRUE)
    first = fitted(0, table=table)
    expected = expit([TRUE.log_odds(scores) for scores in PEOPLE[:20]])
    assert first.probability(table) == pytest.approx(expected, abs=1e-5)
    assert betas_of(first) is None


@pytest.mark.parametrize("table", [TABLE, TABLE[:0], table_of([[]] * 5, TRUE)])
def test_with_nothing_to_go_on_there_is_no_model(table):
    assert fitted(0, table=table) is None


def test_a_wrong_start_fades():
    table = table_of(PEOPLE, Betas(TRUE.other, TRUE.desirable, 0))
    none, many = (fitted(n, table=table).probability(table[1000:]) for n in (0, 200))
    assert roc_auc_score(ANSWERS[1000:], none) < 0.15
    assert roc_auc_score(ANSWERS[1000:], many) > 0.85


def test_a_row_without_the_start_is_scored_on_the_labels_alone():
    started = fitted(30, table=table_of(PEOPLE, TRUE))
    assert started.probability(TABLE) == pytest.approx(fitted(30).probability(TABLE))


def test_high_scores_are_tried_early_with_neither_start_nor_labels():
    labels = {"goodfaith": model.Labels(TABLE[:0], ANSWERS[:0], revert_suggests=False)}
    strategy = STRATEGIES[DEFAULT_STRATEGY]
    turn = take_turn(labels, TABLE, strategy=strategy, count=20, seed=0, suspect=suspects(TABLE))
    means = TABLE.column(MEAN)
    assert (means[turn.order] >= np.quantile(means, 0.75)).sum() == 10
    assert suspects(table_of([[]])) is None


def test_the_beta_model_is_the_ratio_that_pages_plot():
    found = fitted(1500, "beta")
    betas = betas_of(found)
    assert betas.desirable == pytest.approx(TRUE.desirable, rel=0.15)
    assert betas.other == pytest.approx(TRUE.other, rel=0.15)
    expected = [betas.log_odds(scores) for scores in PEOPLE[:50]]
    assert logit(found.probability(TABLE[:50])) == pytest.approx(expected, abs=1e-4)


def test_labels_near_the_boundary_do_not_merge_the_distributions():
    doubtful = np.abs(TABLE.column(MEAN) - 0.45) < 0.15
    labels = model.Labels(TABLE[doubtful], ANSWERS[doubtful])
    betas = betas_of(model.fit(labels, TABLE[~doubtful], kind="desirability"))
    means = [a / (a + b) for a, b in (betas.desirable, betas.other)]
    assert means == pytest.approx([1.5 / 6.5, 3 / 5.5], abs=0.04)


def test_prolific_newcomers_stay_sortable():
    people = [[1] * 5000, [0.8] * 5000, [0.8], [0.1], [0.1] * 5000, [0] * 5000]
    probability = fitted(300).probability(table_of(people))
    assert (np.diff([0, *probability, 1]) > 0).all()


@pytest.mark.parametrize("kind", OWN_MODELS["newcomer"])
def test_someone_without_scores_gets_the_base_rate(kind):
    assert fitted(1500, kind).probability(table_of([[]])) == pytest.approx(ANSWERS.mean(), abs=0.01)


@pytest.mark.parametrize("kind", OWN_MODELS["newcomer"])
def test_labels_without_scores_teach_only_the_base_rate(kind):
    labels = model.Labels(table_of([[]] * 8), np.arange(8) > 1)
    assert model.fit(labels, TABLE[:0], kind=kind).probability(TABLE[:5]) == pytest.approx(0.7)


@pytest.mark.parametrize("kind", models_for("newcomer"))
def test_every_model_learns_from_fifty_labels(kind):
    probability = fitted(50, kind).probability(TABLE[1000:])
    assert roc_auc_score(ANSWERS[1000:], probability) > 0.8


@pytest.mark.parametrize("kind", OWN_MODELS["newcomer"])
def test_models_survive_storage(kind):
    found = fitted(100, kind)
    loaded = storage.loads(storage.dumps(found))
    assert np.array_equal(loaded.probability(TABLE), found.probability(TABLE))
    assert betas_of(loaded) == betas_of(found)


def test_halves_keep_a_person_on_one_side():
    places = TABLE.places.copy()
    places["editor"] = np.arange(len(places)) % 300  # Zero is nobody.
    trial = simulation.halves(replace(TABLE, places=places), ANSWERS, seed=0)
    assert set(places["editor"][trial.pool]) & set(places["editor"][trial.test]) <= {0}
    assert len(trial.test) == pytest.approx(750, abs=5)
    assert len(set(neighbours.people(places))) == 299 + 5

    edits = replace(Table.of_numbers(["size"], np.arange(len(places))), places=places)
    trial = simulation.halves(edits, ANSWERS, seed=0)
    assert len(set(places["editor"][trial.pool]) & set(places["editor"][trial.test])) > 200


def test_real_newcomers_are_judged_better_than_by_the_plain_ratio(corpus):
    table, answers = benchmark.read(corpus)
    ours, plain = (
        benchmark.cross_validated(benchmark.METHODS[name], table, answers, shuffles=range(3))
        for name in ("desirability", "beta")
    )
    assert ours[0] > max(plain[0], 0.835)
    assert ours[1] > max(plain[1], 0.73)
    assert ours[2] < min(plain[2], 0.41)
