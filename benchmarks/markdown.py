"""Figures, written as the page shows them."""

from collections.abc import Iterable, Sequence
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
