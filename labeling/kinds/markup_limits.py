"""How much of a page's HTML can be parsed and cleaned at a bounded cost."""

from collections.abc import Mapping
from typing import Any, cast

from lxml.etree import HTMLParser

MAX_ATTRIBUTES = 500  # Of one tag. Building them takes quadratic time.
MAX_ELEMENTS = 300_000
PIECE = 4096
TYPICAL_TAG_LENGTH = 256
# Where these are misnested, an HTML5 parser copies them into every element that follows.
FORMATTING = {
    *("a", "b", "big", "code", "em", "font", "i", "nobr"),
    *("s", "small", "strike", "strong", "tt", "u"),
}


def affordable_length(source: bytes) -> int:
    """The whole, or up to the piece in which a limit is passed. No tree is built."""
    tally = _Tally()
    parser = HTMLParser(encoding="utf-8", target=cast(Any, tally))  # A target may omit methods.
    for start in range(0, len(source), PIECE):
        parser.feed(source[start : start + PIECE])
        if tally.is_over:
            return start
    parser.close()
    return max(0, len(source) - PIECE) if tally.is_over else len(source)


class _Tally:
    def __init__(self) -> None:
        self.elements = 0
        self.copies = [0]  # For each open element, the formatting that its children may repeat.
        self.is_over = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        copies = self.copies[-1]
        self.elements += 1 + copies
        if tag in FORMATTING:
            copies += 1 + sum(map(len, attributes.values())) // TYPICAL_TAG_LENGTH
        self.copies.append(copies)
        self.is_over |= len(attributes) > MAX_ATTRIBUTES or self.elements > MAX_ELEMENTS

    def end(self, tag: str) -> None:
        if len(self.copies) > 1:
            self.copies.pop()

    def close(self) -> None:
        pass
