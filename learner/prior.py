"""The revert prior: a model of damage that a wiki's history teaches, with no human label.

History is cut into three folds, and each fold learns the text families on its own. An edit's
learned features and score come only from folds that saw neither it nor its neighbours.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import permutations

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from learner import estimators, neighbours
from learner.estimators import Estimator, Logistic, Scale
from learner.features import FeatureSet, Knowledge, metadata, shape
from learner.features.reading import Examples
from learner.table import PRIOR, Array, Table

FOLDS = 3
MIN_EXAMPLES = 3  # Of each outcome, in each fold.
UNSEEN = -1
# These describe the sampled pages more than they do damage, and mislead on any other page.
PAGE_COLUMNS = {*metadata.PAGE_NAMES, *shape.Setting._fields}
NEWCOMER_EDITS = 10


@dataclass(frozen=True)
class History:
    table: Table
    reverted: Array  # For damage.
    sample_probabilities: Array
    editor_edits: Array  # NaN where unknown.

    @classmethod
    def of(cls, table: Table, outcomes: Sequence[Sequence[float | None]]) -> "History":
        reverted, probabilities, editor_edits = np.array(outcomes, float).reshape(-1, 3).T
        return cls(table, reverted == 1, probabilities, editor_edits)

    @property
    def weights(self) -> Array:
        """An established editor's reverted edit is more often a dispute than damage."""
        return np.asarray(1 / (1 + np.nan_to_num(self.editor_edits) / NEWCOMER_EDITS))

    def __getitem__(self, rows: Array) -> "History":
        return History(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass
class Stack:
    scale: Scale
    members: list[Estimator]
    intercept: float = 0

    def log_odds(self, table: Table) -> Array:
        rows = self.scale.encode(table)
        return np.asarray(np.mean([m.log_odds(rows) for m in self.members], 0) + self.intercept)


@dataclass
class Prior:
    families: list[str]
    knowledge: list[dict[str, Knowledge]]  # What each fold learned, by family.
    stacks: list[Stack]  # For each fold, a model that saw only the others.
    seen: Array  # Revision ids in order, above the fold of each.

    def extend(self, table: Table) -> Table:
        """The table with the learned features and the prior's log odds."""
        features = FeatureSet(self.families)
        if not len(table):
            return table.only([*table.names, *features.learned_names, PRIOR])
        fold = self._folds_of(table.places)
        blind = np.array([fold != number for number in range(FOLDS)])
        learned = np.array([_apply(features, knowledge, table) for knowledge in self.knowledge])
        mean = (learned * blind[:, :, None]).sum(axis=0) / blind.sum(axis=0)[:, None]
        table = table.with_columns(features.learned_names, mean)

        scores = np.zeros(len(table))
        for number, stack in enumerate(self.stacks):
            if len(rows := np.flatnonzero((fold == number) | (fold == UNSEEN))):
                scores[rows] += stack.log_odds(table[rows])
        return table.with_columns([PRIOR], scores / np.where(fold == UNSEEN, FOLDS, 1))

    def _folds_of(self, places: Array) -> Array:
        ids, folds = self.seen
        found = np.full(len(places), UNSEEN)
        for wanted in (places["parent"], places["id"]):
            at = np.searchsorted(ids, wanted) % len(ids)
            found = np.where((ids[at] == wanted) & (wanted != 0), folds[at], found)
        return found


def fit(
    history: History, features: FeatureSet, listed_words: Mapping[str, Sequence[str]] = {}
) -> Prior | None:
    """None where there are too few reverts, or too few other edits, to learn from."""
    table, reverted, weights = history.table, history.reverted, history.weights
    if not len(table):
        return None
    fold, clear = neighbours.folds(table.places, FOLDS)
    parts = [np.flatnonzero(clear & (fold == number)) for number in range(FOLDS)]
    if any(min(reverted[rows].sum(), (~reverted[rows]).sum()) < MIN_EXAMPLES for rows in parts):
        return None

    knowledge = []
    for rows in parts:
        examples = Examples(table[rows], reverted[rows], weights[rows], listed_words)
        knowledge.append({name: f.learn(examples) for name, f in features.learned.items()})
    read = {
        (reader, part): _apply(features, knowledge[reader], table[parts[part]])
        for reader, part in permutations(range(FOLDS), 2)
    }
    stacks = []
    for number in range(FOLDS):
        pairs = [pair for pair in read if number not in pair]
        rows = np.concatenate([parts[part] for _, part in pairs])
        learned = np.vstack([read[pair] for pair in pairs])
        examples = Examples(
            table[rows].with_columns(features.learned_names, learned), reverted[rows], weights[rows]
        )
        stacks.append(_stack(examples, 1 / history.sample_probabilities[rows], seed=number))
    return Prior(list(features.families), knowledge, stacks, _seen(table.places, fold))


def _apply(features: FeatureSet, knowledge: dict[str, Knowledge], table: Table) -> Array:
    columns = (family.apply(knowledge[name], table) for name, family in features.learned.items())
    return np.column_stack([np.empty((len(table), 0)), *columns])


def _stack(examples: Examples, stands_for: Array, *, seed: int) -> Stack:
    table = examples.table.only([name for name in examples.table.names if name not in PAGE_COLUMNS])
    members: list[Estimator] = [
        estimators.boosting(seed, depth=4, trees=100, leaf=20),
        Logistic(seed, reads_words=False, strength=0.03),
    ]
    stack = Stack(Scale.fit(table), members)
    rows = stack.scale.encode(table.thinned(np.random.default_rng(seed)))
    for member in members:
        member.fit(rows, examples.reverted, examples.weights)

    # Undo the sampling and the weights: on average the prior gives the wiki's rate of reverts.
    log_odds = stack.log_odds(table)
    stack.intercept = brentq(
        lambda shift: stands_for @ (expit(log_odds + shift) - examples.reverted), -30, 30
    )
    return stack


def _seen(places: Array, fold: Array) -> Array:
    """Each revision in history, and each parent of one, with its fold."""
    ids, first = np.unique(np.r_[places["id"], places["parent"]], return_index=True)
    return np.array([ids, np.r_[fold, fold][first]])
