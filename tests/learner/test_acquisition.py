from math import log, sqrt

import numpy as np
import pytest
from modAL.batch import uncertainty_batch_sampling
from modAL.uncertainty import margin_sampling

from learner import choices, model
from learner.acquisition import STRATEGIES, Beliefs, strategy_named
from learner.batches import spread
from learner.features import FeatureSet
from learner.loop import take_turn
from learner.model import Labels
from learner.table import PRIOR, Table
from tests.learner.data import edit, numbers

PLUGINS = {"margin": margin_sampling, "ranked_batch": uncertainty_batch_sampling}
NAMES = [*STRATEGIES, "uncertainty:0.4-0.6", *PLUGINS]
TABLE, ANSWERS, _ = numbers(700, rarity=1.5)
KNOWN, POOL = Labels(TABLE[:100], ANSWERS[:100]), TABLE[100:]


def test_every_offered_strategy_exists():
    assert tuple(STRATEGIES) == choices.STRATEGIES


@pytest.mark.parametrize("name", NAMES)
def test_contract(name):
    def order(pool, count, seed=1):
        strategy = strategy_named(name, PLUGINS)
        turn = take_turn(
            {"q": KNOWN}, pool, strategy=strategy, count=count, seed=seed, kind="logistic"
        )
        return turn.order.tolist()

    first = order(POOL, 30)
    assert first == order(POOL, 30)
    assert len(set(first)) == 30
    assert sorted(order(POOL[:7], 30)) == list(range(7))
    assert order(POOL[:0], 30) == []

    beliefs = Beliefs(model.fit(KNOWN, POOL, kind="logistic"), KNOWN, POOL)
    scores = strategy_named(name, PLUGINS)(beliefs, np.random.default_rng(0))
    assert scores.shape == (len(POOL),)
    assert np.isfinite(scores).all()
    assert len(np.unique(scores)) > 10


def entropy(p):
    return -p * log(p) - (1 - p) * log(1 - p)


def divergence(p, q):
    return p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))


def beliefs_of(members):
    pool = TABLE[: len(members[0])]
    beliefs = Beliefs(model.fit(KNOWN, POOL, kind="logistic"), KNOWN, pool)
    beliefs.members, beliefs.probability = np.array(members), np.mean(members, axis=0)
    return beliefs


# Three members' probabilities for three items, whose means are 0.5, 0.5 and 0.2.
MEMBERS = [[0.1, 0.5, 0.1], [0.6, 0.5, 0.2], [0.8, 0.5, 0.3]]
EXPECTED = {
    "uncertainty": [0.5, 0.5, 0.2],
    "uncertainty:0.4-0.6": [0, 0, -0.2],
    "rare_side": [-0.15, -0.15, -0.45],
    "entropy": [log(2), log(2), entropy(0.2)],
    "bald": [
        log(2) - (entropy(0.1) + entropy(0.6) + entropy(0.8)) / 3,
        0,
        entropy(0.2) - (entropy(0.1) + entropy(0.2) + entropy(0.3)) / 3,
    ],
    "variation_ratios": [1 / 3, 0, 0],
    "mean_std": [sqrt(0.26 / 3), 0, sqrt(0.02 / 3)],
    # The variances are 0.26 / 3 and 0.02 / 3, and the covariance of the two is 0.07 / 3.
    "variance_reduction": [
        (0.26**2 + 0.07**2) / 9 / 3 / 0.25,
        0,
        (0.02**2 + 0.07**2) / 9 / 3 / 0.16,
    ],
    "disagreement": [divergence(0.1, 0.5), 0, divergence(0.1, 0.2)],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_scores_follow_their_formula(name):
    scores = strategy_named(name)(beliefs_of(MEMBERS), np.random.default_rng(0))
    assert scores == pytest.approx(EXPECTED[name], abs=1e-9)


def test_variance_reduction_prefers_a_crowd_to_a_lone_outlier():
    beliefs = beliefs_of(
        [[0.2, *[0.4] * 200], [0.2, *[0.6] * 200], [0.8, *[0.4] * 200], [0.8, *[0.6] * 200]]
    )
    assert STRATEGIES["mean_std"](beliefs, None).argmax() == 0
    assert STRATEGIES["variance_reduction"](beliefs, None).argmax() != 0


def test_bald_is_not_entropy():
    beliefs = Beliefs(model.fit(KNOWN, POOL), KNOWN, POOL)
    bald, plain = (STRATEGIES[name](beliefs, None) for name in ("bald", "entropy"))
    assert 0 < beliefs.members.min() < beliefs.members.max() < 1
    assert 0 < bald.mean() < plain.mean() / 2


def test_a_batch_serves_every_question():
    labels = {name: Labels(TABLE[:300], TABLE.column(name)[:300] > 0) for name in "cd"}
    turn = take_turn(labels, POOL, strategy=STRATEGIES["uncertainty"], count=20, seed=0)
    for name in "cd":
        assert (np.abs(POOL.column(name)[turn.order]) < 0.15).sum() >= 9


@pytest.mark.parametrize("suggests", [True, False])
def test_the_prior_finds_the_rare_class_from_a_cold_start(suggests):
    table, answers, truth = numbers(3000, rarity=6)
    table = table.with_columns([PRIOR], np.log(truth / (1 - truth)))
    nothing = {"q": Labels(table[:0], answers[:0], revert_suggests=suggests)}
    turn = take_turn(nothing, table, strategy=STRATEGIES["bald"], count=20, seed=0)
    assert answers.mean() < 0.03
    assert turn.stand_in == "prior"
    assert 4 <= answers[turn.order].sum() <= 16


@pytest.mark.parametrize(
    ("text", "page", "editor", "allowed"),
    [("same old words {0}", 0, 0, 1), ("word{1}", 7, 0, 4), ("word{1}", 0, 7, 2)],
    ids=["near-duplicates", "one page", "one editor"],
)
def test_a_flood_is_put_off_but_not_lost(text, page, editor, allowed):
    features = FeatureSet(["shape", "words"])
    flood = [(text.format("!" * n, "x" * n), page, editor) for n in range(30)]
    others = [(f"other {'y' * n}", 100 + n, 100 + n) for n in range(60)]
    pool = features.table(features.extract(edit(t), (0, 0, p, e, 0)) for t, p, e in flood + others)
    order = spread(np.arange(90), pool, 90)
    assert (order[:20] < 30).sum() == allowed
    assert sorted(order) == list(range(90))


def test_identical_rows_of_a_table_are_twins():
    order = spread(np.arange(4), Table.of_numbers("a", [[1], [1], [2], [3]]), 3)
    assert order.tolist() == [0, 2, 3]
