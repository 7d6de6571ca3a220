"""Rows from a grid of cells, which may have a title above its header, or no header."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from labeling.sources.files.keys import canonical, canonical_names, fold
from labeling.sources.files.limits import MAX_COLUMNS, MAX_LINE, MAX_PADDING
from labeling.sources.files.links import LINK
from labeling.sources.files.rows import Origin, Row
from labeling.sources.files.values import GROUPED_NUMBER, PLAIN_NUMBER

Cells = Sequence[Any]
Record = tuple[int, Cells]  # With the line on which it starts.

HEADER_WITHIN = 30
IDENTIFYING_KEYS = frozenset({"rev_id", "id", "user_id", "rev_ids", "text"})
LONGEST_NAME = 200


def table_rows(records: Iterator[Record], origin: Origin) -> Iterator[Row]:
    filled = (record for record in records if not is_blank(record[1]))
    sample = _sample(filled)
    if not sample:
        return
    start = _table_start([cells for _, cells in sample])
    line, header = sample[start]
    if _is_revision(header[0]) and not names_items(header):
        header = ["rev_id", *map(_unnamed, range(1, max(_width(cells) for _, cells in sample)))]
    else:
        start += 1
    yield from named_rows((line, header), chain(sample[start:], filled), origin)


def named_rows(heading: Record, records: Iterator[Record], origin: Origin) -> Iterator[Row]:
    line, header = heading
    if len(header) > MAX_COLUMNS:
        raise origin.refusal(line, f"there are more than {MAX_COLUMNS:,} columns")
    given = [str(cell).strip() for cell in header[: _width(header)]]
    spelled = tuple(name or _unnamed(index) for index, name in enumerate(given))
    for name, count in Counter(spelled).items():
        if count > 1:
            raise origin.refusal(line, f"{count} columns are named {name[:LONGEST_NAME]}")
    names = canonical_names(spelled)
    unnamed = [name for name, as_given in zip(names, given, strict=True) if not as_given]
    width, spare = len(names), MAX_PADDING * MAX_COLUMNS
    for line, cells in records:
        if cells == header:  # Files that were joined end to end.
            continue
        if len(cells) > width and not is_blank(cells[width:]):
            problem = f"the row has {_width(cells)} values, and the table's width is {width}"
            raise origin.refusal(line, f"{problem}. Name every column, and quote any separator")
        if len(cells) < width:
            if (spare := spare + MAX_PADDING - (width - len(cells))) < 0:
                raise origin.refusal(line, f"the rows are far shorter than the {width:,} columns")
            cells = [*cells, *[""] * (width - len(cells))]
        values = dict(zip(names, cells, strict=False))
        for name in unnamed:
            if values[name] == "":
                del values[name]
        yield Row(origin, line, values)


def is_blank(cells: Cells) -> bool:
    for cell in cells:  # noqa: SIM110 - Runs for every row, at twice the speed of all().
        if not isinstance(cell, str) or cell.strip():
            return False
    return True


def names_items(cells: Cells) -> bool:
    return any(
        isinstance(cell, str) and len(cell) < LONGEST_NAME and canonical(cell) in IDENTIFYING_KEYS
        for cell in cells[:MAX_COLUMNS]
    )


def _sample(records: Iterator[Record]) -> list[Record]:
    sample, size = [], 0
    for record in islice(records, HEADER_WITHIN):
        sample.append(record)
        if (size := size + sum(len(str(cell)) for cell in record[1])) > MAX_LINE:
            break
    return sample


def _table_start(sample: list[Cells]) -> int:
    """The header that names an id, or else the first row that is as wide as most."""
    widths = [_width(cells) for cells in sample]
    usual = max(Counter(widths).items(), key=lambda counted: counted[::-1])[0]
    for index, cells in enumerate(sample):
        if names_items(cells) and not _is_detail(cells, usual):
            return index
        if _is_revision(cells[0]) and widths[index] >= usual:
            break
    return next(
        index
        for index, cells in enumerate(sample)
        if widths[index] >= usual or _is_revision(cells[0])
    )


def _is_detail(cells: Cells, usual_width: int) -> bool:
    """Such as "User ID, 12" among the particulars of an export."""
    return _width(cells) == 2 < usual_width and fold(str(cells[1])).isdecimal()


def _is_revision(cell: object) -> bool:
    spelled = str(cell).strip()[:LONGEST_NAME]
    return bool(
        PLAIN_NUMBER.fullmatch(spelled) or GROUPED_NUMBER.fullmatch(spelled) or LINK.match(spelled)
    )


def _width(cells: Cells) -> int:
    return next((end for end in range(len(cells), 0, -1) if not is_blank([cells[end - 1]])), 0)


def _unnamed(index: int) -> str:
    return f"column_{index + 1}"
