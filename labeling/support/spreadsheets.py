"""CSV that opens right in a spreadsheet, and runs nothing there."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_chunks(
    columns: Sequence[str], chunks: Iterable[Iterable[Mapping[str, Any]]]
) -> Iterator[bytes]:
    yield _lines([columns]).encode(
        "utf-8-sig"
    )  # Without the mark, Excel assumes a legacy encoding.
    for rows in chunks:
        yield _lines([row.get(column) for column in columns] for row in rows).encode()


def _lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits on semicolons would start a cell in mid-text.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, bool | dict | list):
        value = msgspec.json.encode(value).decode()
    return f"'{value}" if isinstance(value, str) and _could_run(value) else value


def unguarded(cell: str) -> str:
    """Without the apostrophe that kept it from running."""
    return cell[1:] if cell.startswith("'") and _could_run(cell[1:]) else cell


def _could_run(text: str) -> bool:
    return text.lstrip().startswith(FORMULA_STARTS) or text[:1] in {"\t", "\r"}
