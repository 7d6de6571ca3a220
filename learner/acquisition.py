"""Strategies: how much a model would learn from each unlabelled item. Higher is better."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from modAL.disagreement import KL_max_disagreement
from modAL.uncertainty import classifier_entropy, classifier_uncertainty
from scipy.special import entr, expit, logit

from learner import estimators
from learner.choices import parse_band
from learner.messages.linear import RARE_SHARE, Linear
from learner.model import Labels, Model
from learner.table import Array, Table

COMMITTEE_SIZE = 32
RARE_SIDE = 0.65
EVEN_SHARE = 0.4
PLUGIN_BATCH = 50


@dataclass
class Beliefs:
    """What a model thinks of a pool. To modAL this is a fitted classifier, and a committee."""

    model: Model
    labels: Labels
    pool: Table
    seed: int = 0

    on_transformed = False

    @cached_property
    def probability(self) -> Array:
        return np.asarray(expit(self._log_odds))

    @cached_property
    def members(self) -> Array:
        """Plausible alternatives to `probability`, a row each: a forest's trees, centred on it.

        Their leaves are smoothed. Pure ones are all certain, which turns BALD into entropy.
        """
        if not self.model.members:
            return self.probability[None]
        forest = estimators.forest(self.seed, trees=COMMITTEE_SIZE, leaf=3)
        answers = self.labels.answers
        forest.fit(self.model.encode(self.labels.table), answers, np.ones(len(answers)))
        inputs, trees = forest.inputs(self._encoded), []
        for tree in forest.estimator.estimators_:
            sizes = tree.tree_.weighted_n_node_samples
            smoothed = (tree.tree_.value[:, 0, 1] * sizes + 1) / (sizes + 2)
            trees.append(logit(smoothed)[tree.apply(inputs)])
        return np.asarray(expit(self._log_odds + trees - np.mean(trees, axis=0)))

    @property
    def X(self) -> Array:
        return self._encoded.filled

    @property
    def X_training(self) -> Array:
        return self.model.encode(self.labels.table).filled

    def predict_proba(self, X: Array) -> Array:
        return _both_classes(self.probability[self._rows(X)])

    def vote_proba(self, X: Array) -> Array:
        return _both_classes(self.members.T[self._rows(X)])

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Array]:
        return iter(self.members)

    @cached_property
    def _encoded(self) -> estimators.Encoded:
        return self.model.encode(self.pool)

    @cached_property
    def _log_odds(self) -> Array:
        return self.model.raw_log_odds(self._encoded)

    def _rows(self, X: Array) -> Any:
        if X is self.X:
            return slice(None)
        positions = {row.tobytes(): position for position, row in enumerate(self.X)}
        return [positions[row.tobytes()] for row in X]


Strategy = Callable[[Beliefs, np.random.Generator], Array]


def random(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    return rng.random(len(beliefs.pool))


def uncertainty(
    beliefs: Beliefs, rng: np.random.Generator, band: tuple[float, float] | None = None
) -> Array:
    """One less the likelier answer's probability (Lewis and Gale 1994). All inside a band tie."""
    if band:
        return np.asarray(-np.abs(beliefs.probability - np.clip(beliefs.probability, *band)))
    return np.asarray(classifier_uncertainty(beliefs, beliefs.X))


def rare_side(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    """Doubtful items that lean to the rarer answer, where a mistake costs the most precision."""
    yes = beliefs.probability
    rare = yes if yes.mean() < 0.5 else 1 - yes
    target = RARE_SIDE
    if any(isinstance(member, Linear) for member in beliefs.model.members):
        # A tone may be as common as its absence, and then there is no side to lean to.
        target = float(np.interp(rare.mean(), (RARE_SHARE, EVEN_SHARE), (RARE_SIDE, 0.5)))
    return np.asarray(-np.abs(rare - target))


def entropy(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    return np.asarray(classifier_entropy(beliefs, beliefs.X))


def bald(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    """The entropy of the members' mean, less their mean entropy (Houlsby et al. 2011)."""
    members = beliefs.members
    return np.asarray(_entropy(members.mean(axis=0)) - _entropy(members).mean(axis=0))


def variation_ratios(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    """The share of members that vote against the majority (Freeman 1965)."""
    yes = (beliefs.members > 0.5).mean(axis=0)
    return np.asarray(np.minimum(yes, 1 - yes))


def mean_std(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    """The members' standard deviation, which is the same for both answers (Gal et al. 2017)."""
    return np.asarray(beliefs.members.std(axis=0))


def variance_reduction(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    """How far an item's label would lower the mean variance over the pool (Cohn et al. 1996).

    Observing x lowers the variance at z by cov(x, z)² over the variance of x's label.
    """
    members = beliefs.members
    mean = members.mean(axis=0)
    centred = (members - mean) / np.sqrt(len(members))
    squared_covariances = (centred * (centred @ centred.T @ centred)).sum(axis=0)
    return np.asarray(squared_covariances / len(mean) / (mean * (1 - mean) + 1e-12))


def disagreement(beliefs: Beliefs, rng: np.random.Generator) -> Array:
    """The largest divergence of any member from the consensus (McCallum and Nigam 1998)."""
    return np.asarray(KL_max_disagreement(beliefs, beliefs.X))


STRATEGIES: dict[str, Strategy] = {
    strategy.__name__: strategy
    for strategy in (
        *(random, uncertainty, rare_side, entropy, bald),
        *(variation_ratios, mean_std, variance_reduction, disagreement),
    )
}


def strategy_named(name: str, plugins: Mapping[str, Callable[..., Any]] = {}) -> Strategy:
    """A built-in strategy, a band such as `uncertainty:0.4-0.6`, or a modAL query strategy."""
    if band := parse_band(name):
        return partial(uncertainty, band=band)
    return partial(_ask_plugin, plugins[name]) if name in plugins else STRATEGIES[name]


def _ask_plugin(query: Callable[..., Any], beliefs: Beliefs, rng: np.random.Generator) -> Array:
    chosen = query(beliefs, beliefs.X, n_instances=min(PLUGIN_BATCH, len(beliefs.pool)))
    rows = np.asarray(chosen[0] if isinstance(chosen, tuple) else chosen, dtype=int)
    scores = uncertainty(beliefs, rng)
    scores[rows] += 1
    return scores


def _entropy(probability: Array) -> Array:
    return np.asarray(entr(probability) + entr(1 - probability))


def _both_classes(probability: Array) -> Array:
    return np.stack([1 - probability, probability], axis=-1)
