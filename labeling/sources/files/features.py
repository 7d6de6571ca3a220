"""Tables of features that were computed elsewhere."""

import math
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from labeling.errors import Refusal
from labeling.sources.files.formats import read_rows
from labeling.sources.files.keys import TEXT_KEYS
from labeling.sources.files.rows import Row

# An unnamed first column is the row number that pandas and R write.
NOT_FEATURES = frozenset({"id", "rev_id", "wiki", "column_1"})
TOTALS = frozenset({"total", "totals", "grand total", "sum"})
FLAGS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


@dataclass(frozen=True, slots=True)
class FeatureTable:
    names: list[str]
    ids: list[str]
    values: list[list[float]]  # NaN where a cell is empty.
    labels: list[bool | None]


def is_feature_table(path: Path) -> bool:
    with closing(read_rows(path)) as rows:
        return next(rows).values.keys().isdisjoint(TEXT_KEYS)


def read_feature_table(path: Path, *, label: str) -> FeatureTable:
    table = FeatureTable([], [], [], [])
    seen = set(NOT_FEATURES)
    label_found = False
    with closing(read_rows(path)) as rows:
        for row in rows:
            label_key = row.find(label)
            if label_key is None and row.origin.is_table:
                raise row.absence_refusal(label)
            label_found |= label_key is not None
            if not seen.issuperset(row.values):  # JSON rows may leave out what they lack.
                table.names.extend(
                    key for key in row.values if key not in seen and key != label_key
                )
                seen.update(row.values)
            table.ids.append(_id(row))
            table.values.append([_feature(row, name) for name in table.names])
            table.labels.append(row.boolean(label))
    if not label_found:
        raise Refusal(f"{path.name}: no row has the label {label}.")
    if not table.names:
        raise Refusal(f"{path.name}: there are no columns of features beside the id and the label.")
    for values in table.values:
        values.extend([math.nan] * (len(table.names) - len(values)))
    return table


def _id(row: Row) -> str:
    if "id" not in row.values and (rev_id := row.integer("rev_id")) is not None:
        return str(rev_id)
    if not (name := (row.text("id") or "").strip()):
        raise row.absence_refusal("id")
    if name.lower() in TOTALS:
        raise row.refusal("this is a row of totals. Remove it")
    whole = name.removesuffix(".0")
    return whole if whole.isdecimal() else name


def _feature(row: Row, name: str) -> float:
    number = FLAGS.get(str(row.get(name)).strip().lower())
    if number is None:
        number = row.number(name)
    return math.nan if number is None else number
