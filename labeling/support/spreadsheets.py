"""CSV that opens right in a spreadsheet, and runs nothing there."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from tempfile import TemporaryFile
from typing import Any

import msgspec

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

Rows = list[dict[str, Any]]


def csv_chunks(
    batches: Iterable[Rows], arrange: Callable[[list[str]], Sequence[str]]
) -> Iterator[bytes]:
    """`arrange` makes columns of all the keys met. Until those are known, rows wait on disk."""
    yield BOM_UTF8  # Without it, Excel assumes a legacy encoding.
    keys: dict[str, None] = {}
    with TemporaryFile() as waiting:
        for rows in batches:
            keys |= dict.fromkeys(chain.from_iterable(rows))
            waiting.write(msgspec.json.encode(rows) + b"\n")
        columns = arrange(list(keys))
        yield _lines([_cells(columns)])
        waiting.seek(0)
        for rows in map(msgspec.json.decode, waiting):
            yield _lines(_cells(map(row.get, columns)) for row in rows)


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits on semicolons would start a cell in mid-text.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()


def _cells(values: Iterable[Any]) -> list[Any]:
    return [write(x) if (write := WRITERS.get(type(x))) else x for x in values]


def _guarded(text: str) -> str:
    return f"'{text}" if _could_run(text) else text


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


WRITERS: dict[type, Callable[[Any], str]] = {str: _guarded, bool: _json, dict: _json, list: _json}


def unguarded(cell: str) -> str:
    """Without the apostrophe that kept it from running."""
    return cell[1:] if cell.startswith("'") and _could_run(cell[1:]) else cell


def _could_run(text: str) -> bool:
    return text.lstrip().startswith(FORMULA_STARTS) or text[:1] in {"\t", "\r"}
