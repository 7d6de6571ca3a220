"""Figures and their intervals, for people."""

from collections.abc import Sequence

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from labeling.quality.reports import Cut, Quality

register = template.Library()

GROUPS = {"logged_out": _("Logged out"), "new": _("New"), "established": _("Established")}
ASPECTS = {
    "editor": _("Logged out or new"),
    "summary": _("The edit summary"),
    "wording": _("The words added"),
    "typing": _("Capitals, repeats and punctuation"),
    "markup": _("Links, references and templates"),
    "removal": _("What was removed"),
    "extent": _("Size and place of the change"),
    "time": _("Time of day"),
}


@register.filter
def percent(share: float) -> str:
    digits = 1 if 0 < share < 0.0995 or 0.99 < share < 1 else 0
    return f"{number_format(round(100 * share, digits), digits)}%"


@register.filter
def percent_span(figure: Sequence[float]) -> str:
    return f"{percent(figure[1])[:-1]}–{percent(figure[2])}"


@register.filter
def percent_range(figure: Sequence[float]) -> str:
    return f"{percent(figure[0])} ({percent_span(figure)})"


@register.filter
def number_range(figure: Sequence[float]) -> str:
    value, low, high = (number_format(round(number, 3), 3).replace("-", "−") for number in figure)
    return str(_("%(value)s (%(low)s to %(high)s)") % {"value": value, "low": low, "high": high})


@register.filter
def usual_cut(quality: Quality) -> Cut:
    return quality.cut_at(0.5)


@register.filter
def group_name(group: str) -> str:
    return str(GROUPS[group])


@register.filter
def aspect_name(aspect: str) -> str:
    return str(ASPECTS[aspect])


@register.simple_tag
def groups_at(cut: Cut) -> list[tuple[str, object]]:
    return [(str(name), cut.fpr_by_group.get(group)) for group, name in GROUPS.items()]
