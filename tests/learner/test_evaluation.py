import numpy as np
import pytest
from scipy.special import logit
from sklearn import metrics

from learner import auditing, stopping
from learner.evaluation import Audit, Evidence, difference, proportion
from learner.stopping import Advice
from learner.thresholds import Confusion, answer_query
from tests.learner.data import numbers

_, ANSWERS, TRUTH = numbers(20_000)
SCORES = TRUTH.round(2).clip(0.01, 0.99)  # With ties.


def test_with_every_answer_the_figures_are_scikit_learns():
    answers, scores = ANSWERS[:2000], SCORES[:2000]
    weights = np.where(TRUTH[:2000] > 0.2, 1, 5.0)
    evidence = Evidence.of(Audit(answers * 1.0, weights, np.ones(2000)), scores[:, None])
    areas, cut = evidence.areas(scores), evidence.at(scores, np.array([0.3]))
    found = [
        areas["roc_auc"][0],
        areas["pr_auc"][0],
        cut["precision"][0].value,
        cut["recall"][0].value,
    ]
    assert found == pytest.approx(
        [
            metrics.roc_auc_score(answers, scores, sample_weight=weights),
            metrics.average_precision_score(answers, scores, sample_weight=weights),
            metrics.precision_score(answers, scores >= 0.3, sample_weight=weights),
            metrics.recall_score(answers, scores >= 0.3, sample_weight=weights),
        ]
    )
    table = metrics.confusion_matrix(answers, scores >= 0.3, sample_weight=weights, normalize="all")
    assert [cut[name][0].value for name in Confusion._fields] == pytest.approx(
        table.T.ravel()[[3, 2, 1, 0]]
    )


@pytest.mark.parametrize("hints", [logit(SCORES), np.zeros(len(SCORES))], ids=["good", "useless"])
def test_a_biased_draw_is_weighted_back_whatever_the_helper(hints):
    estimates = []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        rows = rng.choice(len(ANSWERS), 1500)
        chance = np.minimum(1, auditing.draw_weights(logit(SCORES[rows]), np.ones(1500)) / 2)
        answers = np.where(rng.random(1500) < chance, ANSWERS[rows], np.nan)
        assert np.nanmean(answers) > ANSWERS.mean()
        estimates.append(
            Evidence.of(Audit(answers, np.ones(1500), chance), hints[rows, None], seed).rate()
        )
    value, low, high = np.array(estimates).T
    assert value.mean() == pytest.approx(ANSWERS.mean(), rel=0.05)
    assert np.mean((low <= ANSWERS.mean()) & (ANSWERS.mean() <= high)) >= 0.88
    assert np.mean(high - low) < 0.1


def test_a_paired_interval_sees_what_separate_ones_cannot():
    evidence, scores = Evidence.of_census(ANSWERS[:1500]), TRUTH[:1500]
    noisy = logit(scores) + np.random.default_rng(0).normal(0, 0.9, 1500)
    good, poor = (evidence.areas(each)["roc_auc"] for each in (scores, noisy))
    assert proportion(poor).high > proportion(good).low
    assert difference(poor, good).high < 0


def test_hindsight_is_learned_from_labels_and_unknown_outcomes_change_nothing():
    reverted = np.where(ANSWERS, np.arange(20_000) % 10 < 9, np.arange(20_000) % 10 < 1) * 1.0
    evidence = auditing.revert_evidence(reverted, ANSWERS, np.ones(20_000), True)
    assert evidence == pytest.approx((np.log(1 / 9), np.log(9)), abs=0.15)
    shifted = auditing.with_hindsight(np.zeros(3), np.array([0, 1, np.nan]), evidence)
    assert shifted.tolist() == [*evidence, 0]


def test_agreement_is_cohens_kappa_and_silence_is_not_agreement():
    later = np.roll(TRUTH, 1) * 0.3 + TRUTH * 0.7
    assert stopping.agreement(TRUTH, later) == pytest.approx(
        metrics.cohen_kappa_score(TRUTH >= 0.5, later >= 0.5)
    )
    assert stopping.agreement(np.zeros(9), np.zeros(9)) == 0


@pytest.mark.parametrize(
    ("kappas", "gain", "advice"),
    [
        ([0.99] * 5, None, Advice.TOO_EARLY),
        ([0.99, 0.8, *[0.99] * 4], -0.1, Advice.CHANGING),
        ([0.5, *[0.92] * 6], 0.01, Advice.RISING),
        ([0.5, *[0.92] * 6], -0.01, Advice.STOP),
    ],
)
def test_advice(kappas, gain, advice):
    assert stopping.advise(kappas, gain) == advice


ROWS = [
    {"threshold": threshold, **Confusion(*cells).statistics()}
    for threshold, cells in [
        (0.1, (10, 30, 0, 60)),
        (0.5, (9, 1, 1, 89)),
        (0.6, (9, 0, 1, 90)),
        (0.99, (0, 0, 10, 90)),
    ]
]


@pytest.mark.parametrize(
    ("query", "threshold"),
    [
        ("maximum recall @ precision >= 0.9", 0.6),
        ("MINIMUM recall @ precision >= .9", 0.5),
        ("maximum filter_rate @ recall >= 1", 0.1),
        ("maximum !precision @ fpr <= 0.02", 0.6),
        ("maximum recall @ precision >= 1.1", None),
    ],
)
def test_threshold_queries(query, threshold):
    assert (answer_query(query, ROWS) or {}).get("threshold") == threshold
