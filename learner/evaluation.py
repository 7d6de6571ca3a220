"""A model's quality on the wiki's real edits, from audit labels.

Every audit item, labelled or not, is split into a mass of yes and a mass of no by a helper model.
The labelled ones correct that split by their weighted errors, so totals are unbiased however poor
the helper is (the difference estimator). Any figure is then read from the masses, and its interval
from replicates of them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from learner.table import Array

REPLICATES = 200
Z = 1.96
RANKED_EXACTLY, RANKS = 8000, 2000  # Beyond so many rows, close scores count as tied.
MIN_LABELS, MIN_OF_EACH = 50, 10


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Audit:
    """Audit items, a row each."""

    answers: Array  # NaN where there is none.
    stands_for: Array  # How many of the wiki's edits.
    chance: Array  # Of having an answer.
    # Of a large frame only some unlabelled rows are kept: one over their share, or zero.
    expansion: Array | float = 1

    @cached_property
    def labelled(self) -> Array:
        return np.asarray(~np.isnan(self.answers))

    @property
    def counts(self) -> tuple[int, int]:
        return int((self.answers == 1).sum()), int((self.answers == 0).sum())

    @property
    def is_enough(self) -> bool:
        return sum(self.counts) >= MIN_LABELS and min(self.counts) >= MIN_OF_EACH


@dataclass(frozen=True)
class Evidence:
    """Masses, with the estimate in the first row and a replicate in each of the others."""

    yes: Array
    every: Array

    @classmethod
    def of(cls, audit: Audit, hints: Array, seed: int = 0) -> "Evidence":
        """`hints` are columns that help to guess an answer, such as log odds and revert status."""
        rng = np.random.default_rng(seed)
        known, hints = audit.labelled, np.nan_to_num(hints, nan=0.5)
        helper = LogisticRegression(C=3, solver="newton-cholesky").fit(
            hints[known], audit.answers[known]
        )
        guess = expit(helper.decision_function(hints))
        size = audit.stands_for * audit.expansion
        correction = np.zeros(len(guess))
        correction[known] = ((audit.answers - guess) * audit.stands_for)[known] / audit.chance[
            known
        ]

        # Half of the corrections' variance is as observed and half as the helper expects. A rare
        # error of great weight is usually not in the sample, and would be missed altogether.
        expected = size * audit.stands_for * guess * (1 - guess) / np.maximum(audit.chance, 1e-3)
        spread = np.sqrt((correction**2 + expected) / 2)
        shape = (REPLICATES, len(guess))
        resampled = np.vstack([np.ones(len(guess)), rng.standard_exponential(shape, np.float32)])
        noise = np.vstack([np.zeros(len(guess)), rng.standard_normal(shape, np.float32)])
        yes, every = resampled * (size * guess) + correction + noise * spread, resampled * size
        return cls(np.asfortranarray(yes), np.asfortranarray(every))  # They are summed by item.

    @classmethod
    def of_census(cls, answers: Array, seed: int = 0) -> "Evidence":
        """For rows that all have an answer, and stand for nothing but their like."""
        weights = np.random.default_rng(seed).standard_exponential((REPLICATES + 1, len(answers)))
        weights[0] = 1
        return cls(weights * answers, weights)

    def __getitem__(self, rows: Array) -> "Evidence":
        return Evidence(self.yes[:, rows], self.every[:, rows])

    def opposite(self) -> "Evidence":
        return Evidence(self.every - self.yes, self.every)

    def rate(self) -> Estimate:
        return proportion(_ratio(self.yes.sum(axis=1), self.every.sum(axis=1)))

    def areas(self, scores: Array) -> dict[str, Array]:
        """ROC-AUC and average precision, for the estimate and each replicate."""
        ends = np.cumsum(np.unique(-scores, return_counts=True)[1])
        if len(scores) > RANKED_EXACTLY:  # The highest scores stay apart: precision turns on them.
            places = np.linspace(0, 1, RANKS) ** 2 * len(scores)
            ends = np.unique(ends[np.searchsorted(ends, places)])
        yes, every = self._from_the_top(scores, np.r_[0, ends])
        no, found = every - yes, np.diff(yes)
        beaten = no[:, -1:] - (no[:, 1:] + no[:, :-1]) / 2
        precision = np.clip(_ratio(yes[:, 1:], every[:, 1:]), 0, 1)
        return {
            "roc_auc": _ratio((found * beaten).sum(axis=1), yes[:, -1] * no[:, -1]),
            "pr_auc": _ratio((found * precision).sum(axis=1), yes[:, -1]),
        }

    def at(self, scores: Array, thresholds: Array) -> dict[str, list[Estimate]]:
        """Figures for flagging every score at or above each threshold. The last four are shares."""
        flagged = np.searchsorted(np.sort(-scores), -thresholds, side="right")
        yes, every = self._from_the_top(scores, np.r_[flagged, len(scores)])
        (hits, all_yes), (matches, total) = np.split(yes, [-1], 1), np.split(every, [-1], 1)
        alarms, all_no = matches - hits, total - all_yes
        ratios = {
            "accuracy": (hits + all_no - alarms, total),
            "precision": (hits, matches),
            "recall": (hits, all_yes),
            "fpr": (alarms, all_no),
            "match_rate": (matches, total),
            "filter_rate": (total - matches, total),
            "true_positives": (hits, total),
            "false_positives": (alarms, total),
            "false_negatives": (all_yes - hits, total),
            "true_negatives": (all_no - alarms, total),
        }
        return {name: list(map(proportion, _ratio(*pair).T)) for name, pair in ratios.items()}

    def _from_the_top(self, scores: Array, counts: Array) -> tuple[Array, Array]:
        """The masses of so many of the highest scores."""
        order = np.argsort(-scores, kind="stable")
        starts, at = np.unique(np.r_[0, counts], return_inverse=True)
        taken = order[: starts[-1]]
        # A row for each stretch between two counts, after an empty one for a count of zero.
        parts = np.ones(len(taken)), taken, np.r_[0, starts]
        stretches = sparse.csr_array(parts, shape=(len(starts), len(scores)))
        yes, every = ((stretches @ m.T).cumsum(axis=0)[at[1:]].T for m in (self.yes, self.every))
        return yes, every


def proportion(replicated: Array) -> Estimate:
    """Wilson's interval, for as many trials as would give the replicates' spread."""
    value = float(np.clip(replicated[0], 0, 1))
    variance = float(replicated[1:].var())
    if variance < 1e-14:
        return Estimate(value, value, value)
    spread = (
        Z**2 * variance / max(value * (1 - value), np.sqrt(variance) / 2)
    )  # Z² over the trials.
    centre = (value + spread / 2) / (1 + spread)
    half = np.sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
    return Estimate(value, float(max(0, centre - half)), float(min(1, centre + half)))


def difference(first: Array, second: Array) -> Estimate:
    """Of two figures from the same evidence, whose shared noise cancels."""
    gaps = first - second
    value, half = float(gaps[0]), float(Z * gaps[1:].std())
    return Estimate(value, value - half, value + half)


def _ratio(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.where(whole > 0, whole, np.inf))
