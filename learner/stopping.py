"""Whether more labels would still help."""

from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np

from learner.table import Array

STEP = 100  # Labels between the models that are compared.
# Refits on nearly the same labels agree at only about 0.95, so asking for that would be a lottery.
STABLE_KAPPA = 0.9
STABLE_STEPS = 6  # After four, the model is often still 0.02 of average precision short.


class Advice(StrEnum):
    TOO_EARLY = auto()
    CHANGING = auto()
    RISING = auto()
    STOP = auto()


def agreement(earlier: Array, later: Array, weights: Array | None = None) -> float:
    """Cohen's kappa between two models' predictions (Bloodgood and Vijay-Shanker 2009).

    Zero if either flags nothing, or everything: two such models agree without having learned.
    """
    first, second = earlier >= 0.5, later >= 0.5
    p, q, same = (float(np.average(x, weights=weights)) for x in (first, second, first == second))
    by_chance = p * q + (1 - p) * (1 - q)
    return (same - by_chance) / (1 - by_chance) if 0 < p < 1 and 0 < q < 1 else 0


def advise(kappas: Sequence[float], least_gain: float | None) -> Advice:
    """`least_gain` is the low end of the audit's interval for PR-AUC gained over the last steps."""
    if len(kappas) < STABLE_STEPS:
        return Advice.TOO_EARLY
    if min(kappas[-STABLE_STEPS:]) < STABLE_KAPPA:
        return Advice.CHANGING
    return Advice.RISING if least_gain is not None and least_gain > 0 else Advice.STOP
