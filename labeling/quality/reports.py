"""What is known of a round's model, as it is stored for the pages and the API."""

from typing import NamedTuple

import msgspec


class Figure(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


class Areas(msgspec.Struct):
    roc_auc: Figure
    pr_auc: Figure


class Cut(msgspec.Struct):
    """What comes of flagging every score at or above a threshold."""

    threshold: float
    precision: Figure
    recall: Figure
    fpr: Figure
    match_rate: Figure
    filter_rate: Figure
    true_positives: Figure
    false_positives: Figure
    false_negatives: Figure
    true_negatives: Figure
    fpr_by_group: dict[str, Figure]
    accuracy: Figure | None = None


class Bin(msgspec.Struct):
    predicted: float
    observed: Figure


class Quality(msgspec.Struct):
    rate: Figure
    areas: Areas
    opposite_pr_auc: float
    hindsight: Areas | None
    cuts: list[Cut]
    calibration: list[Bin]
    predictions: dict[str, dict[str, int]]  # Unweighted counts, by answer and then by prediction.

    @property
    def majority_baseline(self) -> float:
        """The accuracy of always giving the commoner answer."""
        return max(self.rate.value, 1 - self.rate.value)

    def cut_at(self, threshold: float) -> Cut:
        return min(self.cuts, key=lambda cut: abs(cut.threshold - threshold))


class Step(msgspec.Struct):
    labels: int
    areas: Areas


class QuestionReport(msgspec.Struct):
    trained_on: dict[str, int]
    audited: dict[str, int]
    advice: str
    kappas: list[float]
    training: Areas | None = None
    quality: Quality | None = None  # None with too few audit labels.
    curve: list[Step] = []


class Suspect(msgspec.Struct):
    item_id: int
    probability: float
    reasons: list[str]


class Insight(msgspec.Struct):
    """About the first question. It is slower to make, and changes less, than the figures."""

    stamp: str
    importance: dict[str, float]
    suspects: list[Suspect]


class Report(msgspec.Struct):
    round: int
    population: str
    questions: dict[str, QuestionReport]
    insight: Insight | None = None


def decode(stored: object) -> Report | None:
    """None for a report of another release, which the next round replaces."""
    try:
        return msgspec.convert(stored, Report)
    except msgspec.ValidationError:
        return None
