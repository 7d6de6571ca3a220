"""JSON Lines, JSON arrays and Quarry's JSON."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import msgspec

from labeling.errors import Refusal
from labeling.sources.files.json_values import TOO_DEEP, bracket_count, check_shape, storable
from labeling.sources.files.keys import canonical_names
from labeling.sources.files.limits import MAX_JSON_CONTAINERS, MAX_JSON_DEPTH, MAX_JSON_DOCUMENT
from labeling.sources.files.rows import Origin, Row
from labeling.sources.files.tables import named_rows

Found = tuple[int, int | None, Any]  # A value, after its line and its place in an array.

DECODER = json.JSONDecoder()
SPACE = re.compile(r"\s*")


def json_rows(lines: Iterator[str], name: str) -> Iterator[Row]:
    origin = Origin(name)
    start, first = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (1, ""))
    lines = chain([first], lines)
    if first.lstrip().startswith("{") and first.rstrip().endswith("}"):
        values = _line_values(lines, start, origin)
    else:
        values = _Document(lines, start, origin).values()
    for line, item, value in values:
        if not isinstance(value, dict):
            if type(value) not in (int, str):
                raise origin.refusal(line, "a row must be a JSON object or a revision id", item)
            value = {"rev_id": value}
        keys = tuple(value)
        if (names := canonical_names(keys)) != keys:
            value = dict(zip(names, value.values(), strict=True))
        if "headers" in value and "rows" in value and "rev_id" not in value:
            yield from _quarry_rows(value["headers"], value["rows"], line, origin)
        elif value:
            yield Row(origin, line, value, item)


def _line_values(lines: Iterator[str], start: int, origin: Origin) -> Iterator[Found]:
    for number, line in enumerate(lines, start):
        plain = "\\u0000" not in line and bracket_count(line) <= MAX_JSON_DEPTH
        try:
            value = msgspec.json.decode(line) if plain else None
        except ValueError:
            plain = False
        if plain:
            yield number, None, value
        else:
            # The slower decoder takes the NaN that Python writes, and explains faults better.
            yield from _Document(iter([line.rstrip()]), number, origin).values()


def _quarry_rows(header: object, rows: object, line: int, origin: Origin) -> Iterator[Row]:
    if not isinstance(header, list) or not isinstance(rows, list):
        raise origin.refusal(line, "headers and rows must be lists")
    for item, cells in enumerate(rows, 1):
        if not isinstance(cells, list) or len(cells) != len(header):
            raise origin.refusal(line, "the row does not have one value for each header", item)
    named = named_rows((line, header), ((line, cells) for cells in rows), origin)
    return (replace(row, item=item) for item, row in enumerate(named, 1))


class _Document:
    """JSON values one after another. Arrays are opened, so that each item has its own line."""

    def __init__(self, lines: Iterator[str], start: int, origin: Origin) -> None:
        parts, size = io.StringIO(), 0
        for part in lines:
            size += parts.write(part)
            if size > MAX_JSON_DOCUMENT:
                problem = f"the JSON is larger than {MAX_JSON_DOCUMENT >> 20} MB"
                raise Refusal(f"{origin.name}: {problem}. Use JSON Lines, one object a line.")
        self.text = parts.getvalue()
        self.may_swell = bracket_count(self.text) > MAX_JSON_CONTAINERS
        self.origin = origin
        self.start = self.line = start
        self.position = 0

    def values(self) -> Iterator[Found]:
        self._move_to(0)
        while self.position < len(self.text):
            if not self._take("["):
                yield self._value(None)
                continue
            item = 0
            while not self._take("]"):
                item += 1
                yield self._value(item)
                if not self._take(",") and not self.text.startswith("]", self.position):
                    raise self.origin.refusal(self.line, "this is not valid JSON: expecting , or ]")

    def _value(self, item: int | None) -> Found:
        line = self.line
        try:
            if self.may_swell:
                check_shape(self.text, self.position)
        except ValueError as error:
            raise self.origin.refusal(line, str(error), item) from None
        try:
            value, end = DECODER.raw_decode(self.text, self.position)
        except json.JSONDecodeError as error:
            fault = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
            line = self.start + error.lineno - 1
            raise self.origin.refusal(line, f"this is not valid JSON: {fault}") from None
        except RecursionError:
            raise self.origin.refusal(line, TOO_DEEP, item) from None
        except ValueError:
            raise self.origin.refusal(line, "a number has too many digits", item) from None
        self._move_to(end)
        try:
            return line, item, storable(value)
        except ValueError as error:
            raise self.origin.refusal(line, str(error), item) from None

    def _take(self, mark: str) -> bool:
        if found := self.text.startswith(mark, self.position):
            self._move_to(self.position + 1)
        return found

    def _move_to(self, position: int) -> None:
        space = SPACE.match(self.text, position)
        position = space.end() if space else position
        self.line += self.text.count("\n", self.position, position)
        self.position = position
