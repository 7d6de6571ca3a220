"""The names of what can be configured. Importing this costs nothing, unlike the things named."""

import re

FAMILIES = (
    *("metadata", "shape", "words", "language"),
    *("ngrams", "compression", "stylometry", "reputation"),
)
DEFAULT_FAMILIES = ("metadata", "shape", "words", "language", "ngrams", "compression")

MODELS = ("blend", "forest", "extra_trees", "boosting", "logistic")
DEFAULT_MODEL = "blend"

STRATEGIES = (
    *("random", "uncertainty", "rare_side", "entropy", "bald"),
    *("variation_ratios", "mean_std", "variance_reduction", "disagreement"),
)
DEFAULT_STRATEGY = "rare_side"


def parse_band(strategy: str) -> tuple[float, float] | None:
    """The two ends of a strategy such as `uncertainty:0.4-0.6`."""
    ends = re.fullmatch(r"uncertainty:(0?\.\d+)-(0?\.\d+)", strategy)
    return (float(ends[1]), float(ends[2])) if ends and float(ends[1]) < float(ends[2]) else None
