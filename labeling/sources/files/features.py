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
    ignored: list[str]  # The columns that hold words and no numbers.


def is_feature_table(path: Path) -> bool:
    with closing(read_rows(path)) as rows:
        return next(rows).values.keys().isdisjoint(TEXT_KEYS)


def read_feature_table(path: Path, *, label: str) -> FeatureTable:
    columns: dict[str, _Column] = {}
    ids: list[str] = []
    labels: list[bool | None] = []
    label_found = False
    with closing(read_rows(path)) as rows:
        for row in rows:
            label_key = row.find(label)
            if label_key is None and row.origin.is_table:
                raise row.absence_refusal(label)
            label_found |= label_key is not None
            for key in row.values:  # JSON rows may leave out what they lack.
                if key not in columns and key not in NOT_FEATURES and key != label_key:
                    columns[key] = _Column(key, [math.nan] * len(ids))
            ids.append(_id(row))
            labels.append(row.boolean(label))
            for column in columns.values():
                column.add(row)
    if not label_found:
        raise Refusal(f"{path.name}: no row has the label {label}.")
    numeric = {name: column.values for name, column in columns.items() if not column.first_fault}
    if not numeric:
        raise Refusal(f"{path.name}: there are no columns of numbers beside the id and the label.")
    values = list(map(list, zip(*numeric.values(), strict=True)))
    ignored = [name for name in columns if name not in numeric]
    return FeatureTable(list(numeric), ids, values, labels, ignored)


@dataclass(slots=True)
class _Column:
    """A column of words is a note. A word among numbers is a fault."""

    name: str
    values: list[float]
    has_numbers: bool = False
    first_fault: Refusal | None = None

    def add(self, row: Row) -> None:
        number = FLAGS.get(str(row.get(self.name)).strip().lower())
        try:
            number = row.number(self.name) if number is None else number
        except Refusal as fault:
            if not any(map(str.isalpha, str(row.get(self.name)))):
                raise  # Meant as a number, such as an ambiguous 1.234.
            self.first_fault = self.first_fault or fault
        self.has_numbers |= number is not None
        if self.has_numbers and self.first_fault:
            raise self.first_fault
        self.values.append(math.nan if number is None else number)


def _id(row: Row) -> str:
    if "id" not in row.values and (rev_id := row.integer("rev_id")) is not None:
        return str(rev_id)
    if not (name := (row.text("id") or "").strip()):
        raise row.absence_refusal("id")
    if name.lower() in TOTALS:
        raise row.refusal("this is a row of totals. Remove it")
    whole = name.removesuffix(".0")
    return whole if whole.isdecimal() else name
