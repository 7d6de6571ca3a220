"""CSV, TSV and plain lists."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from labeling.sources.files.limits import MAX_COLUMNS, MAX_LINE, MAX_ROW, MAX_SEPARATORS
from labeling.sources.files.rows import Origin, Row
from labeling.sources.files.tables import HEADER_WITHIN, Record, is_blank, names_items, table_rows
from labeling.sources.files.values import DECIMAL_OR_THOUSANDS, shown_decimal_mark

DELIMITERS = "\t;,"
SAMPLE_LINES = 500
SAMPLE_SIZE = 1 << 18
EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?[,;\s]*', re.IGNORECASE)
# The commas of a page's title or of 1,234,567 separate nothing.
LONE_REVISION = re.compile(r"\d+|\d{1,3}(,\d{3})+|https?://\S+[=/](?:[\w.()%-]|,_)+(#[^\s,;]*)?")

csv.field_size_limit(MAX_LINE)


def delimited_rows(lines: Iterator[str], name: str) -> Iterator[Row]:
    sample = _sample(lines)
    if sample and (hint := EXCEL_HINT.fullmatch(sample[0])):
        delimiter, sample[0] = hint[1], "\n"
    elif all(LONE_REVISION.fullmatch(line.strip()) for line in sample if line.strip()):
        delimiter = "\t"
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _fit(_split(sample, candidate)))
    grid = _split(sample, delimiter)
    origin = Origin(name, is_table=True, decimal_mark=_decimal_mark(grid, delimiter))
    # Only a padded header shows that spaces are padding: in wikitext a leading one has a meaning.
    header = next(filter(names_items, grid[:HEADER_WITHIN]), [])
    padded = any(cell.startswith(" ") for cell in header[1:])
    return table_rows(_records(chain(sample, lines), delimiter, padded, origin), origin)


def _records(
    lines: Iterator[str], delimiter: str, padded: bool, origin: Origin
) -> Iterator[Record]:
    line, size, separators = 1, 0, 0

    def bounded() -> Iterator[str]:
        """The reader builds a whole row, however many lines its quoted values span."""
        nonlocal size, separators
        for text in lines:
            size, separators = size + len(text), separators + text.count(delimiter)
            if size > MAX_ROW or separators > MAX_SEPARATORS:
                limits = f"{MAX_ROW >> 20} MB or {MAX_SEPARATORS:,} separators"
                raise origin.refusal(line, f"the row has more than {limits}")
            yield text

    reader = csv.reader(bounded(), delimiter=delimiter, skipinitialspace=padded, strict=True)
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise origin.refusal(line, f"there are more than {MAX_COLUMNS:,} columns")
            yield line, cells
            line, size, separators = reader.line_num + 1, 0, 0
    except csv.Error as error:
        problem = "a quoted value is too long or does not end properly"
        raise origin.refusal(line, f'{problem}. Write a quote inside quotes as ""') from error


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        size += len(line)
        if size > SAMPLE_SIZE or len(sample) == SAMPLE_LINES:
            break
    return sample


def _split(sample: list[str], delimiter: str) -> list[list[str]]:
    grid: list[list[str]] = []
    with suppress(csv.Error):  # Reading in earnest will report it, with its line.
        reader = csv.reader((line[:SAMPLE_SIZE] for line in sample), delimiter=delimiter)
        grid.extend(cells for cells in reader if not is_blank(cells))
    return grid


def _fit(grid: list[list[str]]) -> tuple[bool, int]:
    """Whether a delimiter yields a header, and how many rows it cuts to one width."""
    headers = [cells for cells in grid[:HEADER_WITHIN] if names_items(cells)]
    if headers and len(headers[0]) == 1:
        return True, -1 if any(len(cells) > 1 for cells in grid) else 0
    widths = Counter(len(cells) for cells in grid if len(cells) > 1)
    return bool(headers), max(widths.values(), default=0)


def _decimal_mark(grid: list[list[str]], delimiter: str) -> str | None:
    if delimiter == "," or all(len(cells) == 1 for cells in grid):
        return "."
    cells = list(chain.from_iterable(grid))
    if shown := set(map(shown_decimal_mark, cells)) - {None}:
        return shown.pop() if len(shown) == 1 else None
    doubtful = any("," in cell and DECIMAL_OR_THOUSANDS.fullmatch(cell) for cell in cells)
    return None if delimiter == ";" or doubtful else "."
