"""Logistic regression on TF-IDF, scaled by naive Bayes ratios (after Wang and Manning 2012)."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from learner.estimators import Encoded
from learner.table import BAG_BITS, BAG_COUNT, Array, summed

STRENGTH = 3
NUMBERS_WEIGHT = 0.3
BAG_WEIGHT = 0.85
SMOOTHING = 0.3  # Uses of a token, on the side that has fewer tokens.
CLEAR = 1  # In log odds.
RARE_SHARE = 0.25


class Linear:
    """Holds a weight for each token that the labelled rows had, and for each ranked number."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def fit(
        self, rows: Encoded, answers: Array, weights: Array, unlabelled: Encoded | None = None
    ) -> None:
        """Active selection labels the doubtful rows. The clear ones then teach by its guesses."""
        self._fit(rows, answers, weights)
        if unlabelled is None or not len(unlabelled.table):
            return
        log_odds = self.log_odds(unlabelled)
        clear = np.abs(log_odds) > CLEAR
        guesses = log_odds[clear] > 0
        # One-sided guesses would only drown the rarer answer.
        if clear.any() and RARE_SHARE < guesses.mean() < 1 - RARE_SHARE:
            weight = min(weights.sum() / len(log_odds), 1)
            both = replace(
                rows,
                table=rows.table + unlabelled.table[clear],
                ranks=np.vstack([rows.ranks, unlabelled.ranks[clear]]),
            )
            self._fit(both, np.r_[answers, guesses], np.r_[weights, np.full(len(guesses), weight)])

    def log_odds(self, rows: Encoded) -> Array:
        return np.asarray(self._inputs(rows) @ self.coefficients + self.intercept)

    def _fit(self, rows: Encoded, answers: Array, weights: Array) -> None:
        present = _present(rows)
        self.tokens = np.unique(present.indices)
        seen = present[:, self.tokens]
        yes, no = (weights * answers) @ seen, (weights * ~answers) @ seen
        self.unseen_rarity = float(np.log1p(weights.sum()) + 1)
        self.rarities = (self.unseen_rarity - np.log1p(yes + no)).astype(np.float32)
        self.usual_lengths = _mean_of_filled(self._lengths(present))
        scales = np.r_[np.ones(rows.filled.shape[1]), np.sqrt(np.abs(_log_ratios(yes, no)))]
        model = LogisticRegression(
            C=STRENGTH, solver="liblinear", dual=True, max_iter=1000, random_state=self.seed
        ).fit(self._inputs(rows) @ sparse.diags_array(scales), answers, sample_weight=weights)
        self.coefficients = (model.coef_[0] * scales).astype(np.float32)
        self.intercept = float(model.intercept_[0])

    def _inputs(self, rows: Encoded) -> Any:
        """A long message weighs more than a short one, but far less than in proportion."""
        present = _present(rows)
        lengths = np.sqrt(self._lengths(present) * self.usual_lengths)
        present.data = BAG_WEIGHT * self._rarity(present) / lengths.ravel()[_cells(present)]
        numbers = sparse.csr_array((rows.filled - 0.5) * NUMBERS_WEIGHT)
        return sparse.hstack([numbers, present[:, self.tokens]], format="csr")

    def _lengths(self, present: sparse.csr_array) -> Array:
        """Of each row's TF-IDF vector in each bag."""
        size = present.shape[0] * BAG_COUNT
        squares = np.bincount(_cells(present), self._rarity(present) ** 2, minlength=size)
        return np.sqrt(squares).reshape(-1, BAG_COUNT)

    def _rarity(self, present: sparse.csr_array) -> Array:
        rarities = np.full(present.shape[1], self.unseen_rarity, np.float32)
        rarities[self.tokens] = self.rarities
        return np.asarray(rarities[present.indices])


def _present(rows: Encoded) -> sparse.csr_array:
    present = summed(rows.table.tokens)
    present.data = np.isin(present.indices >> BAG_BITS, rows.table.word_bags).astype(np.float32)
    present.eliminate_zeros()
    return present


def _cells(present: sparse.csr_array) -> Array:
    """Each token's row and bag, as one number."""
    starts = np.repeat(np.arange(present.shape[0]) * BAG_COUNT, np.diff(present.indptr))
    return np.asarray(starts + (present.indices >> BAG_BITS))


def _mean_of_filled(lengths: Array) -> Array:
    return np.asarray(np.maximum(lengths.sum(axis=0) / np.maximum((lengths > 0).sum(axis=0), 1), 1))


def _log_ratios(yes: Array, no: Array) -> Array:
    """Both shares get the same floor, or every scarce token would speak for the rarer answer."""
    yes_total, no_total = yes.sum() + 1, no.sum() + 1
    floor = SMOOTHING / min(yes_total, no_total)
    return np.asarray(np.log((yes / yes_total + floor) / (no / no_total + floor)))
