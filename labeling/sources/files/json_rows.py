"""JSON Lines, JSON arrays and Quarry's JSON."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import msgspec

from labeling.sources.files.json_stream import Found, JsonStream
from labeling.sources.files.json_values import STRING, bracket_count, may_be_crowded
from labeling.sources.files.keys import canonical_names
from labeling.sources.files.limits import MAX_JSON_DEPTH
from labeling.sources.files.lines import whole_line, whole_lines
from labeling.sources.files.rows import Origin, Row
from labeling.sources.files.tables import named_rows

FLAT = rf'[\[{{](?:[^"\[\]{{}}]++|{STRING})*+[\]}}]'
META, HEADERS = (rf'\s*"{key}"\s*:\s*{FLAT}\s*,' for key in ("meta", "headers"))
# A download up to its first row. Such an object is read row by row, and any other whole.
QUARRY = re.compile(rf'\s*\{{(?:{META})?{HEADERS}(?:{META})?\s*"rows"\s*:\s*\[')


def json_rows(
    pieces: Iterator[str], origin: Origin, check_size: Callable[[], None]
) -> Iterator[Row]:
    """`check_size` is called before the first row, unless this is JSON Lines."""
    start, first = 1, ""
    for first in pieces:
        if first.strip():
            break
        start += first.endswith("\n")
    is_object = first.lstrip().startswith("{") and not QUARRY.match(first)
    if is_object:
        first = whole_line(first, pieces, origin, start)
    is_lines, pieces = is_object and first.rstrip().endswith("}"), chain([first], pieces)
    if is_lines:
        return _line_rows(whole_lines(pieces, origin, start), start, origin)
    check_size()
    return _document_rows(JsonStream(pieces, start, origin))


def _line_rows(lines: Iterator[str], start: int, origin: Origin) -> Iterator[Row]:
    for number, line in enumerate(lines, start):
        is_small = bracket_count(line) <= MAX_JSON_DEPTH and not may_be_crowded(line)
        plain = is_small and "\\u0000" not in line
        try:
            value = msgspec.json.decode(line) if plain else None
        except ValueError:
            plain = False
        if plain:
            yield from _rows_of((number, None, value), origin)
        else:
            # The slower decoder takes the NaN that Python writes, and explains faults better.
            yield from _document_rows(JsonStream(iter([line.rstrip()]), number, origin))


def _document_rows(stream: JsonStream) -> Iterator[Row]:
    """Values one after another. Arrays are opened, so that each item has its own line."""
    while not stream.is_spent():
        if stream.peek(QUARRY):
            yield from _download_rows(stream)
        else:
            for found in stream.items() if stream.take("[") else [stream.value()]:
                yield from _rows_of(found, stream.origin)


def _download_rows(stream: JsonStream) -> Iterator[Row]:
    line, header = stream.line, None
    stream.expect("{")
    while (key := _key(stream)) != "rows":
        *_, value = stream.value()
        header = value if key == "headers" else header
        stream.expect(",")
    stream.expect("[")
    yield from _quarry_rows(header, (cells for *_, cells in stream.items()), line, stream.origin)
    while stream.take(","):
        _key(stream)
        stream.value()
    stream.expect("}")


def _key(stream: JsonStream) -> object:
    *_, key = stream.value()
    stream.expect(":")
    return key


def _rows_of(found: Found, origin: Origin) -> Iterable[Row]:
    line, item, value = found
    if not isinstance(value, dict):
        if type(value) not in (int, str):
            raise origin.refusal(line, "a row must be a JSON object or a revision id", item)
        value = {"rev_id": value}
    keys = tuple(value)
    if (names := canonical_names(keys)) != keys:
        value = dict(zip(names, value.values(), strict=True))
    if "headers" in value and "rows" in value and "rev_id" not in value:
        return _quarry_rows(value["headers"], value["rows"], line, origin)
    return [Row(origin, line, value, item)] if value else []


def _quarry_rows(header: object, rows: object, line: int, origin: Origin) -> Iterator[Row]:
    if not isinstance(header, list) or not isinstance(rows, list | Iterator):
        raise origin.refusal(line, "headers and rows must be lists")

    def record(item: int, cells: object) -> tuple[int, list[Any]]:
        if not isinstance(cells, list) or len(cells) != len(header):
            raise origin.refusal(line, "the row does not have one value for each header", item)
        return line, cells

    named = named_rows((line, header), (record(*each) for each in enumerate(rows, 1)), origin)
    return (replace(row, item=item) for item, row in enumerate(named, 1))
