"""ORES's statistics at each threshold, and its queries for the best threshold."""

import re
from collections.abc import Sequence
from typing import NamedTuple

STATISTICS = (
    *("match_rate", "filter_rate", "precision", "!precision", "recall", "!recall"),
    *("f1", "!f1", "accuracy", "fpr"),
)
STATISTIC = "|".join(STATISTICS)
QUERY = re.compile(
    rf"(maximum|minimum) +({STATISTIC}) *@ *({STATISTIC}) *(>=|<=) *(\d*\.?\d+)", re.IGNORECASE
)

Row = dict[str, float | None]


class Confusion(NamedTuple):
    """Shares of all edits."""

    true_positives: float
    false_positives: float
    false_negatives: float
    true_negatives: float

    def opposite(self) -> "Confusion":
        return Confusion(*reversed(self))

    def statistics(self) -> Row:
        hits, alarms, misses, passes = self
        total = sum(self)
        fractions = {
            "match_rate": (hits + alarms, total),
            "filter_rate": (misses + passes, total),
            "precision": (hits, hits + alarms),
            "!precision": (passes, passes + misses),
            "recall": (hits, hits + misses),
            "!recall": (passes, passes + alarms),
            "f1": (2 * hits, 2 * hits + alarms + misses),
            "!f1": (2 * passes, 2 * passes + alarms + misses),
            "accuracy": (hits + passes, total),
            "fpr": (alarms, alarms + passes),
        }
        return {name: round(a / b, 3) if b else None for name, (a, b) in fractions.items()}


def answer_query(query: str, rows: Sequence[Row]) -> Row | None:
    """For `maximum recall @ precision >= 0.9` and the like. None if no threshold qualifies."""
    if not (parts := QUERY.fullmatch(query.strip().lower())):
        raise ValueError(query)
    direction, goal, limited, relation, bound = parts.groups()
    sign = 1 if relation == ">=" else -1
    allowed = [
        row
        for row in rows
        if row[goal] is not None
        and (value := row[limited]) is not None
        and sign * (value - float(bound)) >= 0
    ]
    best = max if direction == "maximum" else min
    return best(allowed, key=lambda row: (row[goal], row["threshold"]), default=None)
