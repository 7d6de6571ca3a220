"""Line charts as SVG, for pages and for files."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from math import ceil, floor, log10

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from learner.curves import Curve

WIDTH, HEIGHT = 500, 310
LEFT, RIGHT, TOP, BOTTOM = 60, 20, 14, 46
# Okabe and Ito's colours, which stay apart with any colour vision. Dashes do without colour.
COLOURS = ("#009e73", "#0072b2", "#d55e00", "#cc79a7", "#56b4e9", "#e69f00", "#8a6fd1", "#8c8c8c")
DASHES = ("none", "7 3", "2 3", "9 3 2 3")
LEGEND_COLUMNS, LEGEND_ROW = 3, 22


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[tuple[float, float]]
    band: Sequence[tuple[float, float, float]] = ()  # x, low and high.
    marks: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True)
class Axis:
    ticks: list[float]
    start: float  # In pixels.
    end: float

    @classmethod
    def around(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        low, high = min(values), max(values)
        rough = (round(high - low, 6) or 1) / 5
        unit = 10 ** floor(log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        first = floor(low / step + 1e-9)
        last = max(ceil(high / step - 1e-9), first + 1)
        return cls([round(n * step, 10) for n in range(first, last + 1)], start, end)

    def place(self, value: float) -> str:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return f"{self.start + share * (self.end - self.start):.1f}"

    @property
    def marks(self) -> list[tuple[str, str]]:
        return [(self.place(tick), f"{tick:,g}") for tick in self.ticks]


def line_chart(
    lines: Sequence[Line], *, title: str, x_label: str, y_label: str, square: bool = False
) -> SafeString:
    """A `square` chart runs from 0 to 100 both ways."""
    corners = [0, 100] if square else []
    heights = [y for line in lines for _x, *ys in (*line.points, *line.band) for y in ys]
    across = Axis.around(
        corners or [x for line in lines for x, _y in line.points], LEFT, WIDTH - RIGHT
    )
    up = Axis.around(corners or heights, HEIGHT - BOTTOM, TOP)

    def path(points: Sequence[tuple[float, float]]) -> str:
        return " ".join(f"{across.place(x)},{up.place(y)}" for x, y in points)

    drawn = [
        {
            "name": line.name,
            "colour": colour,
            "dashes": dashes,
            "path": path(line.points),
            "band": path(
                [(x, y) for x, y, _ in line.band] + [(x, y) for x, _, y in line.band][::-1]
            ),
            "marks": [(across.place(x), up.place(y)) for x, y in line.marks],
            "legend_x": LEFT + index % LEGEND_COLUMNS * (WIDTH - LEFT) // LEGEND_COLUMNS,
            "legend_y": HEIGHT + 14 + index // LEGEND_COLUMNS * LEGEND_ROW,
        }
        for index, (line, colour, dashes) in enumerate(zip(lines, cycle(COLOURS), cycle(DASHES)))
    ]
    legend_rows = ceil(len(lines) / LEGEND_COLUMNS) if len(lines) > 1 else 0
    context = {
        "title": title,
        "lines": drawn,
        "has_legend": legend_rows > 0,
        "size": f"{WIDTH} {HEIGHT + legend_rows * LEGEND_ROW + 4}",
        "across": across,
        "up": up,
        "x_label": x_label,
        "y_label": y_label,
        "centre": (LEFT + WIDTH - RIGHT) // 2,
        "middle": (TOP + HEIGHT - BOTTOM) // 2,
    }
    return render_to_string("charts/lines.svg", context)


def strategy_chart(curves: Sequence[Curve]) -> SafeString:
    lines = [
        Line(
            curve.strategy,
            [(step.labels, step.pr_auc) for step in curve.steps],
            [(step.labels, step.low, step.high) for step in curve.steps],
        )
        for curve in curves
    ]
    title = _("Learning curves, with the range over seeds")
    return line_chart(lines, title=title, x_label=_("Labels"), y_label=_("Average precision"))
