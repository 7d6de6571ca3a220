"""The desirability ratio. Web pages use this module, so it needs no numpy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, fsum, isnan, lgamma, log, log1p, sqrt
from typing import Any, NamedTuple, Protocol, Self

MARGIN = 0.001  # A beta density is zero or infinite at 0 and 1, so scores keep this far away.

Shape = tuple[float, float]


def usable(scores: Iterable[float]) -> list[float]:
    return [min(max(score, MARGIN), 1 - MARGIN) for score in scores if not isnan(score)]


class Summary(NamedTuple):
    """All that a beta likelihood needs of some scores: numbers, or arrays with a row a person."""

    edits: Any
    mean_log: Any
    mean_log_complement: Any

    @classmethod
    def of(cls, scores: Iterable[float]) -> Self:
        known = usable(scores)
        count = max(len(known), 1)
        return cls(
            len(known), fsum(map(log, known)) / count, fsum(log1p(-x) for x in known) / count
        )

    def mean_log_density(self, shape: Shape) -> Any:
        a, b = shape
        normaliser = lgamma(a + b) - lgamma(a) - lgamma(b)
        return (a - 1) * self.mean_log + (b - 1) * self.mean_log_complement + normaliser


@dataclass(frozen=True)
class Betas:
    """How the damage scores of desirable newcomers' edits are distributed, and how the rest's."""

    desirable: Shape
    other: Shape
    prior_log_odds: float

    def log_odds(self, scores: Iterable[float]) -> float:
        """Of good faith. One person's edits are alike, so n of them count as the root of n."""
        summary = Summary.of(scores)
        return float(self.prior_log_odds + sqrt(summary.edits) * self.evidence_per_edit(summary))

    def evidence_per_edit(self, summary: Summary) -> Any:
        return summary.mean_log_density(self.desirable) - summary.mean_log_density(self.other)

    def densities(self, x: float) -> tuple[float, float]:
        """At one score: the desirable newcomers' density, then the others'."""
        score = Summary.of([x])
        return exp(score.mean_log_density(self.desirable)), exp(score.mean_log_density(self.other))


class HasMembers(Protocol):
    """A `learner.model.Model`, which cannot be imported without numpy."""

    @property
    def members(self) -> Sequence[object]: ...


def betas_of(model: HasMembers) -> Betas | None:
    """What a model of good faith fitted to labelled newcomers. None for any other model."""
    return getattr(model.members[0], "betas", None) if model.members else None
