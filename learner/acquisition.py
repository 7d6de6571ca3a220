"""Which unlabelled items a model would learn most from."""

from collections.abc import Callable, Sequence

import numpy as np
from modAL.uncertainty import classifier_uncertainty
from numpy.typing import NDArray
from scipy.special import entr

from learner.model import Matrix, Model


def uncertainty(model: Model, pool: Matrix) -> Matrix:
    return np.asarray(classifier_uncertainty(model, pool))


def bald(model: Model, pool: Matrix) -> Matrix:
    """The entropy of the trees' mean prediction less their mean entropy (Houlsby et al. 2011)."""
    members = np.array([tree.predict_proba(pool)[:, 1] for tree in model.estimators_])
    return np.asarray(_entropy(members.mean(axis=0)) - _entropy(members).mean(axis=0))


STRATEGIES: dict[str, Callable[[Model, Matrix], Matrix]] = {
    "uncertainty": uncertainty,
    "bald": bald,
}


def rank(
    strategy: str, models: Sequence[Model], pool: Matrix, rng: np.random.Generator
) -> NDArray[np.intp]:
    """Rows of `pool`, most useful first. The questions' models take turns to choose."""
    ties = rng.random(len(pool))
    return take_turns([np.lexsort((ties, -STRATEGIES[strategy](model, pool))) for model in models])


def cold_start(suspect: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """Suspect and other rows in turn, so that both classes appear within a few labels."""
    order = rng.permutation(len(suspect))
    return take_turns([order[suspect[order]], order[~suspect[order]]])


def take_turns(orders: Sequence[NDArray[np.intp]]) -> NDArray[np.intp]:
    turns = np.concatenate([np.arange(len(order)) for order in orders])
    merged = np.concatenate(orders)[np.argsort(turns, kind="stable")]
    return merged[np.sort(np.unique(merged, return_index=True)[1])]


def _entropy(probability: Matrix) -> Matrix:
    return np.asarray(entr(probability) + entr(1 - probability))
