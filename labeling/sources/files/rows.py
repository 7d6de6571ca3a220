"""One row of a file, whatever its format, with its values cast on request."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from labeling.errors import Refusal
from labeling.sources.files.keys import TEXT_KEYS, matching_key
from labeling.sources.files.times import to_time
from labeling.sources.files.values import is_nothing, to_boolean, to_integer, to_number

Value = TypeVar("Value")

BRIEF = reprlib.Repr()
BRIEF.maxstring = 100


@dataclass(frozen=True, slots=True)
class Origin:
    """What all the rows of a file share."""

    name: str
    is_table: bool = False  # A table's cells cannot tell null from text.
    decimal_mark: str | None = "."

    def refusal(self, line: int, problem: str, item: int | None = None) -> Refusal:
        place = f"line {line}, item {item}" if item else f"line {line}"
        return Refusal(f"{self.name}, {place}: {problem}.")


@dataclass(slots=True)
class Row:
    origin: Origin
    line: int
    values: dict[str, Any]
    item: int | None = None  # The place in a JSON array, which may be all on one line.

    def refusal(self, problem: str) -> Refusal:
        return self.origin.refusal(self.line, problem, self.item)

    def value_refusal(self, key: str, problem: object) -> Refusal:
        return self.refusal(f"{key} is {BRIEF.repr(self.get(key))}, which {problem}")

    def absence_refusal(self, key: str) -> Refusal:
        if self.find(key) is not None:
            return self.refusal(f"{key} is empty")
        return self.refusal(f"there is no {key} among {BRIEF.repr(list(self.values))}")

    def find(self, key: str) -> str | None:
        """The row's own spelling of a key, if it has the key."""
        return key if key in self.values else matching_key(tuple(self.values), key)

    def get(self, key: str) -> Any:
        found = self.find(key)
        return None if found is None else self.values[found]

    def boolean(self, key: str) -> bool | None:
        return self._cast(key, lambda value, _: to_boolean(value))

    def integer(self, key: str) -> int | None:
        return self._cast(key, to_integer)

    def number(self, key: str) -> float | None:
        return self._cast(key, to_number)

    def time(self, key: str) -> datetime | None:
        return self._cast(key, to_time)

    def text(self, key: str) -> str | None:
        value = self.get(key)
        if isinstance(value, list | dict):
            raise self.value_refusal(key, "is not text")
        if value is None or (value == "NULL" and self.origin.is_table and key not in TEXT_KEYS):
            return None
        return str(value)

    def revision(self, key: str = "rev_id") -> int:
        rev_id = self.integer(key)
        if rev_id is None:
            raise self.absence_refusal(key)
        if rev_id <= 0:
            raise self.value_refusal(key, "is not a revision id")
        return rev_id

    def check_wiki(self, wiki: str, noun: str = "item") -> None:
        if (named := self.text("wiki")) and named.strip() != wiki:
            raise self.refusal(f"this {noun} is from {named}, but the campaign is on {wiki}")

    def _cast(self, key: str, convert: Callable[[object, str | None], Value]) -> Value | None:
        value = self.get(key)
        try:
            return None if is_nothing(value) else convert(value, self.origin.decimal_mark)
        except ValueError as error:
            raise self.value_refusal(key, error) from None
