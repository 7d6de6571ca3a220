"""The geometry of the mentors' charts, in percent, so that they fit any width and text does not
shrink with them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from labeling.models.predictions import TONES
from labeling.newcomers.reception import Period, Reception
from labeling.talk.tones import TONE_NAMES
from learner.newcomers.betas import Betas

STEPS = 100
EDGE = 4  # Steps at each end, where a density may rise without limit.
FEW_MESSAGES = 10


def density_outlines(betas: Betas) -> list[str]:
    """The points of the desirable newcomers' curve, then of the others'."""
    curves = list(zip(*(betas.densities(x / STEPS) for x in range(STEPS + 1)), strict=True))
    top = 1.1 * max(max(curve[EDGE:-EDGE]) for curve in curves) or 1
    return [
        " ".join(f"{100 * x / STEPS:g},{100 - 100 * min(y / top, 1):.1f}" for x, y in enumerate(ys))
        for ys in curves
    ]


def dots(scores: Iterable[float | None] | None) -> list[int]:
    """However many edits there are, at most one dot for each percent."""
    return sorted({round(100 * score) for score in scores or () if score is not None})


@dataclass(frozen=True)
class Column:
    period: Period
    share: float
    x: str
    width: str
    height: str

    @property
    def is_shaky(self) -> bool:
        return self.period.mix.messages < FEW_MESSAGES


@dataclass(frozen=True)
class Trend:
    tone: str
    name: str
    share: float
    top: float  # The share at full height, the same for every tone.
    columns: list[Column]


def trends(reception: Reception) -> list[Trend]:
    periods, overall = reception.periods, reception.overall.tones
    highest = max((max(period.mix.tones.values()) for period in periods), default=0)
    top = max(ceil(round(highest * 5, 6)), 1) / 5
    return [
        Trend(tone, str(TONE_NAMES[tone]), overall[tone], top, _columns(periods, tone, top))
        for tone in TONES
    ]


def _columns(periods: Sequence[Period], tone: str, top: float) -> list[Column]:
    """A period with no messages leaves a gap, and one with none of this tone a sliver."""
    if not periods:
        return []
    first = periods[0].number
    slot = 100 / (periods[-1].number - first + 1)
    return [
        Column(
            period,
            period.mix.tones[tone],
            x=f"{slot * (period.number - first + 0.12):.2f}",
            width=f"{slot * 0.76:.2f}",
            height=f"{max(100 * period.mix.tones[tone] / top, 1):.1f}",
        )
        for period in periods
    ]
