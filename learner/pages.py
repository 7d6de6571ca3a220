"""Features of a rendered page or of raw data: its structure, its numbers and its words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from zlib import crc32

import lxml.html
from lxml.etree import XPath

from learner.documents import Document
from learner.features.packing import Features, Measures
from learner.features.reading import Bag, hash_words, words_of

MAX_WORDS = 2000  # Of a longer page, only the start's words are weighed.
FIELD_SLOTS = 64  # Every item has the same columns, so a record's fields are hashed to these.
LARGEST_NUMBER = 1e30  # Features have 32 bits.


def _having(*classes: str) -> str:
    tests = (f"contains(concat(' ', @class, ' '), ' {name} ')" for name in classes)
    return f"//*[@class][{' or '.join(tests)}]"


COUNTED = {
    "sections": "//h2",
    "subsections": "//*[self::h3 or self::h4 or self::h5 or self::h6]",
    "paragraphs": "//p",
    "list_items": "//li",
    "tables": "//table",
    "links": "//a",
    "external_links": _having("external"),
    "red_links": _having("new"),
    "references": _having("reference", "mw-ref"),
    "citations": "//cite",
    "images": _having("winnow-image"),
    "infoboxes": _having("infobox"),
    "notices": _having("ambox", "Inline-Template"),
}
COUNTERS = [XPath(f"count({path})") for path in COUNTED.values()]


class PageFeatures(Features):
    version = "page1"
    names = (
        *("length", "words", "distinct_words", "statement_words", "statement_digits"),
        *COUNTED,
        *(f"{name}_per_word" for name in COUNTED),
        *(f"field_{slot}" for slot in range(FIELD_SLOTS)),
    )
    word_bags = (Bag.ADDED_WORDS, Bag.TOPIC_WORDS)

    def read(self, document: Document) -> Measures:
        root = lxml.html.document_fromstring(f"<body>{document.html}</body>")
        fields = list(_leaves(document.record or {}))
        text = " ".join([*map(str, root.itertext()), *(str(value) for _, value in fields)])
        words, statement = words_of(text), words_of(document.statement)
        counts: list[Any] = [counter(root) for counter in COUNTERS]
        values = [
            *(len(text), len(words), len(set(words))),
            *(len(statement), sum(map(str.isdigit, document.statement))),
            *counts,
            *(count / max(len(words), 1) for count in counts),
            *_slots(fields),
        ]
        bags = {
            Bag.ADDED_WORDS: (statement or words)[:MAX_WORDS],
            Bag.TOPIC_WORDS: words_of(document.title),
        }
        return Measures(values, {bag: sorted(set(hash_words(each))) for bag, each in bags.items()})


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}.{key}")
    elif value is not None and not path.endswith((".id", "_id")):
        yield path, value


def _slots(fields: list[tuple[str, Any]]) -> list[float | None]:
    """Text that spells a number counts, since a table's cells are all text."""
    slots: list[float | None] = [None] * FIELD_SLOTS
    for path, value in fields:
        with suppress(ValueError, OverflowError):
            if abs(number := float(value)) < LARGEST_NUMBER:
                slot = crc32(path.encode()) % FIELD_SLOTS
                slots[slot] = (slots[slot] or 0) + number
    return slots
