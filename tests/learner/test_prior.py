from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from learner import neighbours, prior, storage
from learner.features import FeatureSet
from learner.table import PRIOR
from tests.learner.data import edit, history

FEATURES = FeatureSet()
PAST = history(FEATURES)


@pytest.fixture(scope="module")
def trained():
    return prior.fit(PAST, FEATURES)


def test_it_ranks_new_edits_and_survives_storage(trained):
    new = FEATURES.table(FEATURES.extract(edit(t)) for t in ["lol poop dumb", "tern nest survey"])
    bad, good = expit(storage.loads(storage.dumps(trained)).extend(new).column(PRIOR))
    assert bad > 0.8 > 0.2 > good


@pytest.mark.parametrize("count", [0, 1, 8])
def test_too_little_history_gives_no_prior(count):
    assert prior.fit(PAST[:count], FEATURES) is None


def test_an_edits_own_outcome_and_its_neighbours_never_reach_its_score(trained):
    fold, _ = neighbours.folds(PAST.table.places, prior.FOLDS)
    edge = np.flatnonzero(np.diff(fold))[3]
    reverted = PAST.reverted.copy()
    reverted[edge - 2 : edge + 3] ^= True
    retrained = prior.fit(replace(PAST, reverted=reverted), FEATURES)
    before, after = (each.extend(PAST.table).values for each in (trained, retrained))
    np.testing.assert_array_equal(before[edge], after[edge])
    assert (before[:, -1] != after[:, -1]).any()


def test_shuffled_reverts_score_at_chance():
    shuffled = replace(PAST, reverted=np.random.default_rng(0).permutation(PAST.reverted))
    scores = prior.fit(shuffled, FEATURES).extend(PAST.table).column(PRIOR)
    assert roc_auc_score(shuffled.reverted, scores) == pytest.approx(0.5, abs=0.08)


def test_it_is_corrected_for_how_history_was_sampled():
    past = history(FEATURES, 1500)
    noise = np.random.default_rng(0).permutation(past.reverted)
    sampled = replace(past, reverted=noise, sample_probabilities=np.where(noise, 1, 0.1))
    true_rate = noise.sum() / (noise.sum() + 10 * (~noise).sum())
    scores = prior.fit(sampled, FEATURES).extend(past.table).column(PRIOR)
    assert expit(scores).mean() == pytest.approx(true_rate, rel=0.35)


def test_short_pages_stay_in_one_fold():
    places = history(FEATURES, pages=40).table.places
    fold, clear = neighbours.folds(places, 3)
    assert len(set(zip(places["page"], fold, strict=True))) == 40
    assert clear.all()
