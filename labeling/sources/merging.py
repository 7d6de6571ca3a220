"""The union of several files' observations, as revscoring's `union_merge_observations` makes it."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from labeling.errors import Refusal
from labeling.sources.files import Row
from labeling.sources.files.edits import GETTERS

Observation = dict[str, Any]


WORDS = {"true": True, "false": False, "null": None}


def merge(
    rows: Iterable[Row], *, id_column: str, labels: Collection[str]
) -> tuple[list[Observation], list[str]]:
    """In order of first appearance. Objects merge, and any other later value replaces."""
    merged: dict[int | str, Observation] = {}
    conflicts: list[str] = []
    for row in rows:
        row_id = _id(row, id_column)
        values = _typed(row, labels) | {row.find(id_column) or id_column: row_id}
        known = merged.setdefault(row_id, {})
        for key, later in values.items():
            earlier = known.get(key)
            if isinstance(earlier, bool) and isinstance(later, bool) and earlier != later:
                conflicts.append(
                    str(row.refusal(f"{key} of {row_id} was {earlier}, and is now {later}"))
                )
        _update(known, values)
    return list(merged.values()), conflicts


def _id(row: Row, column: str) -> int | str:
    try:
        found: int | str | None = row.integer(column)
    except Refusal:
        if column == "rev_id":
            raise
        found = row.text(column)
    if found is None:
        raise row.absence_refusal(column)
    return found


def _typed(row: Row, labels: Collection[str]) -> Observation:
    """A table's cells are all text. Its empty ones say nothing, so they replace nothing."""
    names = {found: label for label in labels if (found := row.find(label))}
    return {
        names.get(key, key): row.boolean(key) if key in names else _cell(row, key, value)
        for key, value in row.values.items()
        if not (row.origin.is_table and value in ("", None))
    }


def _cell(row: Row, key: str, value: Any) -> Any:
    if not row.origin.is_table:
        return value
    if getter := GETTERS.get(key):
        found = getter(row, key)
        return found.isoformat().replace("+00:00", "Z") if isinstance(found, datetime) else found
    return WORDS.get(value.lower(), value) if isinstance(value, str) else value


def _update(known: Observation, values: Observation) -> None:
    for key, value in values.items():
        if isinstance(value, dict) and isinstance(known.get(key), dict):
            _update(known[key], value)
        else:
            known[key] = value
