"""Figures, written as the page shows them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest


def cell(value: object) -> str:
    """A float is a score, such as .680. Other units come already written."""
    if isinstance(value, float):
        return f"{value:.3f}".removeprefix("0")
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else str(value)


def table(headers: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(values: Sequence[object]) -> str:
        return f"| {' | '.join(cell(value) for value, _ in zip_longest(values, headers))} |"

    return "\n".join([line(headers), "|---" * len(headers) + "|", *map(line, rows)])


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(blocks)


def span(values: Iterable[float], style: str = ",.0f") -> str:
    ordered = sorted(values)
    return f"{ordered[0]:{style}} to {ordered[-1]:{style}}"


def pairs(firsts: Iterable[float], seconds: Iterable[float]) -> list[str]:
    return [f"{cell(one)} / {cell(other)}" for one, other in zip(firsts, seconds, strict=True)]


def side_by_side(versions: Mapping[str, str]) -> str:
    """Texts that hold the same tables, as those tables with a column for each text.

    Rows are matched by their first cell, and each row's other cells are joined.
    """
    merged = []
    for alike in zip(*map(_read_tables, versions.values()), strict=True):
        columns = [
            {name: ", ".join(filter(None, cells)) for name, *cells in rows} for _, *rows in alike
        ]
        rows = ([name, *(column.get(name) for column in columns)] for name in _all_names(columns))
        merged.append(table([alike[0][0][0], *versions], rows))
    return paragraphs(*merged)


def _read_tables(text: str) -> Iterator[list[list[str]]]:
    for block in text.strip().split("\n\n"):
        header, _rule, *lines = block.splitlines()
        yield [[each.strip() for each in line.split("|")[1:-1]] for line in (header, *lines)]


def _all_names(columns: Sequence[Mapping[str, str]]) -> list[str]:
    """In the last column's order. A row that it lacks goes above the one that followed it."""
    names: list[str] = []
    for column in reversed(columns):
        place = len(names)
        for name in reversed(list(column)):
            if name not in names:
                names.insert(place, name)
            place = names.index(name)
    return names
