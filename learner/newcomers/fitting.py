"""Fitting the two beta distributions, and corrections to their ratio."""

from collections.abc import Iterable
from math import log

import numpy as np
from scipy.optimize import minimize
from scipy.special import betaln, digamma, expit

from learner.newcomers.betas import Betas, Shape, Summary
from learner.table import Array

FEWEST_SCORES = 3  # On each side.
# Each fit also sees this many edits' worth of evenly spread scores, whose mean logarithm is -1.
# Otherwise a few identical scores would give an infinitely narrow peak.
EVEN_EDITS = 1
CORRECTION_VARIANCE = 0.25  # Of the normal prior on each correction.


def fit_betas(
    desirable_scores: Iterable[float],
    other_scores: Iterable[float],
    prior_log_odds: float | None = None,
) -> Betas | None:
    """From single edits, or None with too few. The prior odds default to those of the counts."""
    desirable, other = Summary.of(desirable_scores), Summary.of(other_scores)
    if min(desirable.edits, other.edits) < FEWEST_SCORES:
        return None
    if prior_log_odds is None:
        prior_log_odds = smoothed_log_odds(desirable.edits, other.edits)
    return Betas(fit_shape(desirable), fit_shape(other), prior_log_odds)


def fit_people(people: Summary, desirable: Array, weights: Array) -> Betas:
    """From a row a person. `desirable` is each one's answer, or its probability."""
    yes, no = weights * desirable, weights * (1 - desirable)
    # Tempered as the evidence is, so that one prolific person does not shape a distribution.
    shapes = [fit_shape(people._replace(edits=side * np.sqrt(people.edits))) for side in (yes, no)]
    return Betas(shapes[0], shapes[1], smoothed_log_odds(yes.sum(), no.sum()))


def smoothed_log_odds(yes: float, no: float) -> float:
    return log((yes + 1) / (no + 1))


def fit_shape(summary: Summary) -> Shape:
    """The likeliest beta distribution. Each row of the summary weighs as much as its `edits`."""
    edits, *means = summary
    totals = np.array([np.sum(edits * mean) for mean in means])
    mean_logs = (totals - EVEN_EDITS) / (np.sum(edits) + EVEN_EDITS)

    def loss_and_gradient(log_shape: Array) -> tuple[float, Array]:
        shape = np.exp(log_shape)
        gradient = digamma(shape) - digamma(shape.sum()) - mean_logs
        return betaln(*shape) - shape @ mean_logs, gradient * shape

    best = minimize(loss_and_gradient, np.zeros(2), jac=True, bounds=[(-5, 12)] * 2, tol=1e-12)
    a, b = np.exp(best.x).tolist()
    return a, b


def fit_corrections(log_odds: Array, terms: Array, answers: Array, weights: Array) -> Array:
    """Ridge logistic regression with `log_odds` as an offset, which scikit-learn does not offer."""

    def loss_and_gradient(corrections: Array) -> tuple[float, Array]:
        corrected = log_odds + terms @ corrections
        pull = corrections / CORRECTION_VARIANCE
        loss = weights @ (np.logaddexp(0, corrected) - answers * corrected) + corrections @ pull / 2
        return loss, terms.T @ (weights * (expit(corrected) - answers)) + pull

    return np.asarray(minimize(loss_and_gradient, np.zeros(terms.shape[1]), jac=True).x)
