"""Models of a newcomer's good faith."""

import numpy as np

from learner.estimators import Encoded
from learner.newcomers.betas import Betas
from learner.newcomers.features import summaries
from learner.newcomers.fitting import fit_shape, smoothed_log_odds
from learner.table import Array


class BetaRatio:
    """The tempered ratio of two beta likelihoods, times the prior odds."""

    def __init__(self, seed: int) -> None:
        """Nothing here is random."""

    def fit(self, rows: Encoded, answers: Array, weights: Array) -> None:
        people = summaries(rows.table)
        # Tempered as the evidence is, so that one prolific person does not shape a distribution.
        worth = weights * np.sqrt(people.edits)
        yes, no = (fit_shape(people._replace(edits=worth * side)) for side in (answers, ~answers))
        self.betas = Betas(yes, no, smoothed_log_odds(weights @ answers, weights @ ~answers))

    def log_odds(self, rows: Encoded) -> Array:
        people = summaries(rows.table)
        evidence = np.sqrt(people.edits) * self.betas.evidence_per_edit(people)
        return np.asarray(self.betas.prior_log_odds + evidence)


class Desirability(BetaRatio):
    pass
