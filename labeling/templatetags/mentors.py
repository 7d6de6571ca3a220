"""Pieces of the mentors' pages."""

from typing import Any

from django import template

from labeling.newcomers.mentor_charts import dots
from labeling.templatetags.figures import percent

register = template.Library()
register.filter(dots)


@register.filter
def chance(probability: float) -> str:
    """A model is never certain, though rounding can make it look so."""
    if probability > 0.999:
        return f">{percent(0.999)}"
    return f"<{percent(0.001)}" if probability < 0.001 else percent(probability)


@register.inclusion_tag("mentors/_share.html")
def share_bar(share: float, colour: str) -> dict[str, Any]:
    return {"share": share, "width": f"{100 * share:.1f}", "colour": colour}
