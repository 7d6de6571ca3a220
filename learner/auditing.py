"""Where an audit label is worth most."""

import numpy as np
from scipy.special import expit

from learner.table import Array

# Until labels say otherwise: how often damage, and other edits, are reverted.
REVERTED_IF_DAMAGING, REVERTED_IF_NOT = 0.7, 0.1
PSEUDO_LABELS = 10
# However sure the model is, so that its blind spots are found and no weight is huge.
LEAST_DOUBT = 0.08


def revert_evidence(
    reverted: Array, answers: Array, stands_for: Array, revert_suggests: bool | None
) -> tuple[float, float]:
    """What not being reverted, and being reverted, each add to the log odds of a yes."""
    known = ~np.isnan(reverted)
    usual = {
        True: (REVERTED_IF_NOT, REVERTED_IF_DAMAGING),
        False: (REVERTED_IF_DAMAGING, REVERTED_IF_NOT),
        None: (0.5, 0.5),
    }[revert_suggests]
    rates = []
    for answer in (False, True):
        rows = known & (answers == answer)
        seen = np.average(reverted[rows], weights=stands_for[rows]) if rows.any() else 0
        rates.append(
            (seen * rows.sum() + usual[answer] * PSEUDO_LABELS) / (rows.sum() + PSEUDO_LABELS)
        )
    if_no, if_yes = rates
    return float(np.log((1 - if_yes) / (1 - if_no))), float(np.log(if_yes / if_no))


def with_hindsight(log_odds: Array, reverted: Array, evidence: tuple[float, float]) -> Array:
    """The zero-delay log odds, once it is known what became of each edit. NaN is not known."""
    return np.asarray(log_odds + np.select([reverted == 0, reverted == 1], evidence, 0))


def draw_weights(hindsight: Array, stands_for: Array) -> Array:
    """Neyman's allocation: an answer's doubt, times the edits that it stands for."""
    probability = expit(hindsight)
    return np.asarray(stands_for * (np.sqrt(probability * (1 - probability)) + LEAST_DOUBT))
