"""xlsx workbooks."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any

from labeling.errors import Refusal
from labeling.sources.files.limits import MAX_SHEET_CELLS, MAX_SHEET_ROWS, MAX_WORKBOOK
from labeling.sources.files.packages import Package, TooLarge
from labeling.sources.files.rows import Origin, Row
from labeling.sources.files.tables import HEADER_WITHIN, Record, is_blank, names_items, table_rows

FULL_CELL = 32_767  # Spreadsheets cut a longer text to this length, without a word.


def workbook_rows(chunks: Iterator[bytes], name: str) -> Iterator[Row]:
    origin = Origin(name, is_table=True)
    stored = io.BytesIO()
    for chunk in chunks:
        stored.write(chunk)
        if stored.tell() > MAX_WORKBOOK:
            raise _too_large(name, f"is larger than {MAX_WORKBOOK >> 20} MB")
    return table_rows(_records(stored, origin), origin)


def _records(stored: io.BytesIO, origin: Origin) -> Iterator[Record]:
    from openpyxl.reader.excel import ExcelReader  # Late, because it loads numpy.

    try:
        reader = ExcelReader(stored, read_only=True, data_only=True, keep_links=False)
        reader.archive = Package(stored)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are of no use here.
            reader.read()
        with closing(reader.wb) as book:
            yield from _sheet_records(_sheet_of_items(book.worksheets, origin), origin)
    except TooLarge as error:
        raise _too_large(origin.name, str(error)) from error
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zip and XML parsers raise.
        raise Refusal(f"{origin.name}: this is not an xlsx workbook, or it is damaged.") from error


def _sheet_of_items(sheets: list[Any], origin: Origin) -> Any:
    """Sheets of notes are passed over. Of two tables, neither is dropped in silence."""
    tops = {
        sheet: [cells for _, cells in islice(_sheet_records(sheet, origin), HEADER_WITHIN)]
        for sheet in sheets
        if sheet.sheet_state == "visible"
    }
    tables = [sheet for sheet, top in tops.items() if any(map(names_items, top))]
    if len(tables) > 1:
        titles = ", ".join(sheet.title for sheet in tables)
        raise Refusal(
            f"{origin.name}: several sheets hold items ({titles}). Give each its own file."
        )
    return next(chain(tables, filter(tops.get, tops), sheets))


def _sheet_records(sheet: Any, origin: Origin) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some writers state them wrongly, which would cut rows off.
    area = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if line > MAX_SHEET_ROWS:
            raise _too_large(origin.name, f"has more than {MAX_SHEET_ROWS:,} rows")
        if (area := area + len(values)) > MAX_SHEET_CELLS:
            raise _too_large(origin.name, f"has more than {MAX_SHEET_CELLS:,} cells")
        if values.count(None) == len(values):
            continue
        if any(isinstance(value, str) and len(value) == FULL_CELL for value in values):
            problem = f"a text was cut off at a cell's {FULL_CELL:,} characters"
            raise origin.refusal(line, f"{problem}. Use JSON Lines or CSV for long texts")
        if not is_blank(cells := list(map(_plain, values))):
            yield line, cells


def _plain(value: object) -> object:
    """A cell as a value that JSON can hold."""
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return value if isinstance(value, str | int | float) else str(value)


def _too_large(name: str, problem: str) -> Refusal:
    return Refusal(f"{name}: the workbook {problem}. Save it as CSV.")
