"""Learning curves over seeds, and how many labels each strategy needs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True)
class Point:
    strategy: str
    seed: int
    labels: int
    roc_auc: float
    pr_auc: float
    mean_probability: float
    true_rate: float


@dataclass(frozen=True)
class Step:
    """The mean over seeds at one number of labels. `low` and `high` are PR-AUC's extremes."""

    labels: int
    roc_auc: float
    pr_auc: float
    low: float
    high: float


@dataclass(frozen=True)
class Curve:
    strategy: str
    steps: list[Step]
    labels_needed: int | None = None  # To match where random ends.
    saving: float | None = None

    @property
    def last(self) -> Step:
        return self.steps[-1]

    @property
    def overall(self) -> float:
        """Mean PR-AUC from 100 labels on, which rewards getting there early."""
        return fmean(
            [step.pr_auc for step in self.steps if step.labels >= 100] or [self.last.pr_auc]
        )


def curves(points: Iterable[Point]) -> list[Curve]:
    """Best first."""
    grouped: defaultdict[str, defaultdict[int, list[Point]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for point in points:
        grouped[point.strategy][point.labels].append(point)
    steps = {name: _steps(by_labels) for name, by_labels in grouped.items()}
    found = [_against_random(name, steps[name], steps.get("random")) for name in steps]
    return sorted(found, key=lambda curve: -curve.overall)


def _steps(by_labels: dict[int, list[Point]]) -> list[Step]:
    """Only where every seed has a point, or the mean would jump as seeds join."""
    seeds = max(map(len, by_labels.values()))
    return [
        Step(
            labels,
            fmean(point.roc_auc for point in points),
            fmean(pr_aucs := [point.pr_auc for point in points]),
            min(pr_aucs),
            max(pr_aucs),
        )
        for labels, points in sorted(by_labels.items())
        if len(points) == seeds
    ]


def _against_random(name: str, steps: list[Step], random: list[Step] | None) -> Curve:
    if random is None:
        return Curve(name, steps)
    goal = random[-1]
    needed = next((step.labels for step in steps if step.pr_auc >= goal.pr_auc), None)
    return Curve(name, steps, needed, goal.labels / needed if needed else None)
