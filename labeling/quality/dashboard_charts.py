"""The dashboard's charts. Shares are drawn in per cent."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from labeling.quality.charts import Line, line_chart
from labeling.quality.reports import Cut, Figure, Quality, Step


def learning_curve(steps: Sequence[Step]) -> str:
    line = _banded(_("PR-AUC"), [(step.labels, step.areas.pr_auc) for step in steps], scale=1)
    return line_chart(
        [line], title=_("Learning curve"), x_label=_("Labels learned from"), y_label="PR-AUC"
    )


def trade_off(quality: Quality, chosen: Cut) -> str:
    cuts = [cut for cut in quality.cuts if cut.match_rate.value > 0]
    line = _banded(_("Precision"), [(100 * cut.recall.value, cut.precision) for cut in cuts])
    mark = 100 * chosen.recall.value, 100 * chosen.precision.value
    return line_chart(
        [replace(line, marks=[mark])],
        title=_("Precision against recall"),
        x_label=_("Share caught, % (recall)"),
        y_label=_("Flags that are right, % (precision)"),
        square=True,
    )


def calibration(quality: Quality) -> str:
    line = _banded(
        _("This model"), [(100 * each.predicted, each.observed) for each in quality.calibration]
    )
    return line_chart(
        [replace(line, marks=line.points), Line(_("A perfect match"), [(0, 0), (100, 100)])],
        title=_("Calibration"),
        x_label=_("The model’s score, %"),
        y_label=_("Volunteers said yes, %"),
        square=True,
    )


def labels_over_time(days: Sequence[tuple[date, int]]) -> str:
    if not days:
        return ""
    first = days[0][0]
    totals = accumulate(count for _day, count in days)
    points = [
        (0, 0),
        *(((day - first).days + 1, n) for (day, _n), n in zip(days, totals, strict=True)),
    ]
    return line_chart(
        [Line(_("Labels"), points, marks=points[-1:])],
        title=_("Labels over time"),
        x_label=_("Days since %s") % date_format(first),
        y_label=_("Labels"),
    )


def _banded(name: str, figures: Sequence[tuple[float, Figure]], scale: float = 100) -> Line:
    points = [(x, scale * figure.value) for x, figure in figures]
    band = [(x, scale * figure.low, scale * figure.high) for x, figure in figures]
    return Line(name, points, band, marks=points if scale == 1 else ())
