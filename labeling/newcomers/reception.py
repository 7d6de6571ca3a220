"""How newcomers are received: the mix of tones in the messages that they get."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from django.db.models import Count, F, Q, Sum, Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from labeling.campaigns.summaries import summary
from labeling.models import Campaign, Task, Wiki
from labeling.models.predictions import TONES, Basis

NEWCOMER_EDITS = 50  # With more, the receiver is no newcomer.
MOST_PERIODS = 24  # Beyond that, months give way to quarters, and those to years.

Key = TypeVar("Key")


@dataclass(frozen=True)
class Cell:
    """The sums for one month, namespace and basis."""

    month: date | None
    basis: str
    namespace: int | None
    messages: int
    weight: float
    tones: dict[str, float]  # Their weights.


@dataclass(frozen=True)
class Mix:
    """Shares are weighted by pool probability. A message can have several tones, or none."""

    messages: int
    tones: dict[str, float]
    bases: dict[str, float]

    @classmethod
    def of(cls, cells: Sequence[Cell]) -> "Mix":
        whole = sum(cell.weight for cell in cells) or 1
        return cls(
            sum(cell.messages for cell in cells),
            {tone: sum(cell.tones[tone] for cell in cells) / whole for tone in TONES},
            {
                basis: sum(cell.weight for cell in cells if cell.basis == basis) / whole
                for basis in Basis.values
            },
        )


@dataclass(frozen=True)
class Period:
    start: date
    months: int
    mix: Mix

    @property
    def number(self) -> int:
        """One more than that of the period before."""
        return _months_to(self.start) // self.months

    @property
    def name(self) -> str:
        year, month = self.start.year, self.start.month
        return {1: f"{year}-{month:02}", 3: f"{year}-Q{month // 3 + 1}", 12: f"{year}"}[self.months]


@dataclass(frozen=True)
class Place:
    namespace: int | None
    name: str
    mix: Mix


@dataclass(frozen=True)
class Reception:
    overall: Mix
    periods: list[Period]
    namespaces: list[Place]  # The busiest first.


def reception_in(campaign: Campaign) -> Reception:
    cells = summary(campaign, count_tones)
    by_namespace = _mixes(cells, lambda cell: cell.namespace)
    places = [Place(n, _namespace_name(campaign.wiki, n), mix) for n, mix in by_namespace.items()]
    places.sort(key=lambda place: (place.namespace is None, -place.mix.messages, place.name))
    return Reception(Mix.of(cells), _periods(cells), places)


def count_tones(campaign: Campaign) -> list[Cell]:
    edits = "task__item__message__receiver_edits"
    is_new = Q(**{f"{edits}__lte": NEWCOMER_EDITS}) | Q(**{edits: None})
    weight = 1 / Coalesce("task__pool_probability", Value(1.0))
    groups = (
        campaign.predictions.filter(is_new, task__state=Task.State.READY)
        .values_list("month", "basis", "task__item__message__namespace")
        .annotate(messages=Count("pk"), weight=Sum(weight))
        .annotate(**{f"{tone}_weight": Sum(weight * F(tone)) for tone in TONES})
    )
    return [
        Cell(month, basis, namespace, messages, total, dict(zip(TONES, tones, strict=True)))
        for month, basis, namespace, messages, total, *tones in groups
    ]


def _mixes(cells: Sequence[Cell], key: Callable[[Cell], Key]) -> dict[Key, Mix]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return {name: Mix.of(group) for name, group in groups.items()}


def _periods(cells: Sequence[Cell]) -> list[Period]:
    months = [_months_to(cell.month) for cell in cells if cell.month]
    span = max(months, default=0) - min(months, default=0)
    length = next((length for length in (1, 3) if span < length * MOST_PERIODS), 12)

    def start(cell: Cell) -> date | None:
        return cell.month and cell.month.replace(
            month=(cell.month.month - 1) // length * length + 1
        )

    mixes = _mixes(cells, start)
    return [Period(first, length, mixes[first]) for first in sorted(filter(None, mixes))]


def _months_to(day: date) -> int:
    return day.year * 12 + day.month - 1


def _namespace_name(wiki: Wiki, number: int | None) -> str:
    if number is None:
        return _("Unknown")
    return wiki.namespaces.get(str(number)) or (str(number) if number else _("Articles"))
