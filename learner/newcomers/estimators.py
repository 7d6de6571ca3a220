"""Models of a newcomer's good faith."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from learner.estimators import Encoded
from learner.newcomers.betas import Summary
from learner.newcomers.features import summaries
from learner.newcomers.fitting import fit_corrections, fit_people
from learner.table import Array

STRONG_EVIDENCE = 2  # In log odds.


class BetaRatio:
    """The tempered ratio of two beta likelihoods, times the prior odds."""

    def __init__(self, seed: int) -> None:
        """Nothing here is random."""

    def fit(
        self, rows: Encoded, answers: Array, weights: Array, unlabelled: Encoded | None = None
    ) -> None:
        self.betas = fit_people(summaries(rows.table), answers, weights)

    def log_odds(self, rows: Encoded) -> Array:
        return np.asarray(self.betas.prior_log_odds + self.evidence(summaries(rows.table)))

    def evidence(self, people: Summary) -> Array:
        return np.asarray(np.sqrt(people.edits) * self.betas.evidence_per_edit(people))


class Desirability(BetaRatio):
    """The beta ratio, with three corrections that are fitted to the labels and start from zero."""

    def fit(
        self, rows: Encoded, answers: Array, weights: Array, unlabelled: Encoded | None = None
    ) -> None:
        people = summaries(rows.table)
        if unlabelled and len(unlabelled.table):
            guesses = _guess(people, answers, weights, summaries(unlabelled.table))
            self.betas = fit_people(
                summaries(rows.table + unlabelled.table),
                np.r_[answers, guesses],
                np.r_[weights, np.ones(len(guesses))],
            )
        else:
            super().fit(rows, answers, weights)
        self.most_edits = float(people.edits.max())
        uncorrected = super().log_odds(rows)
        self.corrections = fit_corrections(uncorrected, self._terms(people), answers, weights)

    def log_odds(self, rows: Encoded) -> Array:
        correction = self._terms(summaries(rows.table)) @ self.corrections
        return np.asarray(super().log_odds(rows) + correction)

    def evidence(self, people: Summary) -> Array:
        """Strong evidence grows only as its logarithm: a scorer can be wrong about a person."""
        return np.asarray(STRONG_EVIDENCE * np.arcsinh(super().evidence(people) / STRONG_EVIDENCE))

    def _terms(self, people: Summary) -> Array:
        """A shift, a stretch, and the number of edits. All are zero for someone with no scores."""
        # What a count says is not carried beyond the counts that were labelled.
        edits = np.maximum(np.minimum(people.edits, self.most_edits), 1)
        return np.column_stack([people.edits > 0, self.evidence(people), np.log(edits)])


def _guess(labelled: Summary, answers: Array, weights: Array, others: Summary) -> Array:
    """Each other person's probability of a yes.

    Actively chosen people lie near the boundary, so their two distributions look alike. A
    regression is not biased by that choice, and its guesses put the people passed over back in.
    """

    def mean_log_odds(people: Summary) -> Array:
        return np.asarray(people.mean_log - people.mean_log_complement)[:, None]

    line = LogisticRegression().fit(mean_log_odds(labelled), answers, sample_weight=weights)
    return np.asarray(line.predict_proba(mean_log_odds(others))[:, 1])
