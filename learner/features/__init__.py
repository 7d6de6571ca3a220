"""An edit's fixed features: the numbers that need nothing but the edit itself."""

from math import nan

from learner.edits import Edit
from learner.features import metadata, reputation, shape

FAMILIES = (metadata, shape, reputation)
NAMES = tuple(name for family in FAMILIES for name in family.NAMES)
VERSION = ".".join(str(family.VERSION) for family in FAMILIES)


def extract(edit: Edit) -> list[float]:
    """Values in the order of `NAMES`. What the source could not supply is NaN, never zero."""
    values = (value for family in FAMILIES for value in family.extract(edit))
    return [nan if value is None else float(value) for value in values]
