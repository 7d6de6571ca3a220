"""The names of what can be configured. Importing this costs nothing, unlike the things named."""

import re

FAMILIES = (
    *("metadata", "shape", "words", "language"),
    *("ngrams", "compression", "stylometry", "reputation"),
)
DEFAULT_FAMILIES = ("metadata", "shape", "words", "language", "ngrams", "compression")

DEFAULT_MODEL = "blend"
GENERAL_MODELS = (DEFAULT_MODEL, "forest", "extra_trees", "boosting", "logistic")
OWN_MODELS = {"message": ("linear",), "newcomer": ("desirability", "beta")}  # By kind of item.
MODELS = (*GENERAL_MODELS, *(name for names in OWN_MODELS.values() for name in names))

STRATEGIES = (
    *("random", "uncertainty", "rare_side", "entropy", "bald"),
    *("variation_ratios", "mean_std", "variance_reduction", "disagreement"),
)
DEFAULT_STRATEGY = "rare_side"


def models_for(kind: str) -> tuple[str, ...]:
    """The default comes first."""
    return (*OWN_MODELS.get(kind, ()), *GENERAL_MODELS)


def parse_band(strategy: str) -> tuple[float, float] | None:
    """The two ends of a strategy such as `uncertainty:0.4-0.6`."""
    ends = re.fullmatch(r"uncertainty:(0?\.\d+)-(0?\.\d+)", strategy)
    return (float(ends[1]), float(ends[2])) if ends and float(ends[1]) < float(ends[2]) else None
