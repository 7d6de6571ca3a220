"""What the families share: an edit's changed words, read once, and ways to hash them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from zlib import crc32

import numpy as np
import regex

from learner.diff import WORD, Op
from learner.edits import Edit
from learner.table import BAG_BITS, BAG_SIZE, Array, Table

SAMPLE_LENGTH = 2000  # Of a longer change, only its start is read.
SECTION_MARK = re.compile(r"/\*.*?\*/")
ANY_WORD, ASCII_WORD = regex.compile(WORD), re.compile(r"\w+")


class Bag(IntEnum):
    """Stored with every token: add to the end only."""

    ADDED_WORDS = auto()
    REMOVED_WORDS = auto()
    SUMMARY_WORDS = auto()
    ADDED_LETTERS = auto()
    SUMMARY_LETTERS = auto()
    ADDED_SHAPES = auto()
    TOPIC_WORDS = auto()
    ADDED_SEQUENCE = auto()
    ADDED_BYTES = auto()
    PRODUCTIONS = auto()


class Reading:
    def __init__(self, edit: Edit) -> None:
        self.edit = edit
        self.added, self.removed = edit.diff.text(Op.ADDED), edit.diff.text(Op.REMOVED)
        self.added_sample = self.added[:SAMPLE_LENGTH]
        self.removed_sample = self.removed[:SAMPLE_LENGTH]
        self.sequence = words_of(self.added_sample)
        gone = words_of(self.removed_sample)
        # Words that only moved say nothing about their editor.
        self.added_words = _without(self.sequence, gone)
        self.removed_words = _without(gone, self.sequence)
        self.summary = None if edit.summary is None else SECTION_MARK.sub("", edit.summary).strip()


@dataclass(frozen=True)
class Examples:
    """Edits to learn from, with which were reverted for damage."""

    table: Table
    reverted: Array
    weights: Array
    listed_words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # An admin's, by kind.


def words_of(text: str) -> list[str]:
    return (ASCII_WORD if text.isascii() else ANY_WORD).findall(text)


def hash_words(words: Iterable[str]) -> list[int]:
    return [crc32(word.lower().encode()) % BAG_SIZE for word in words]


def hash_runs(text: str, lengths: Sequence[int]) -> Array:
    """The hashes of a text's distinct character n-grams."""
    characters = np.frombuffer(text.encode("utf-32-le"), "<u4")
    runs, found = characters, []
    for length in range(2, max(lengths) + 1):
        runs = (runs[:-1] * np.uint32(0x01000193) + characters[length - 1 :]) * np.uint32(
            0x9E3779B1
        )
        if length in lengths:
            found.append(runs >> (32 - BAG_BITS))
    return np.unique(np.concatenate(found))


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0


def _without(words: list[str], others: list[str]) -> list[str]:
    if not words or not others:
        return words
    left = Counter(others)
    kept = []
    for word in words:
        left[word] -= 1
        if left[word] < 0:
            kept.append(word)
    return kept
