"""Word-level differences between two versions of a page."""

import re
import zlib
from array import array
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from math import isqrt
from typing import NamedTuple, Self

import msgspec
import regex
from rapidfuzz.distance import Indel

CONTEXT_LENGTH = 200
# Aligning n against m tokens takes n * m bits, so longer runs are aligned piece by piece.
ALIGNMENT_CELLS = 100_000_000
# Characters of both texts, without shared ends. Two of MediaWiki's largest pages are well within.
MAX_COMPARED = 5_000_000

# Scripts that put no space between words are compared a character at a time.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
SPACED_LETTER = rf"[^\W{UNSPACED}]"
WORD = rf"{SPACED_LETTER}+|[{UNSPACED}]\p{{M}}*"
# `\X` alone would count a run of flags from its start again for each flag.
TOKEN = regex.compile(rf" |{WORD}|\p{{RI}}{{2}}(?=\p{{RI}})|\X")
ASCII_TOKEN = re.compile(r"\w+|\r\n|.", re.ASCII | re.DOTALL)  # The same, at twice the speed.
# Blank lines stay with the line above: on their own they would match anywhere.
LINE = re.compile(r"[^\n]+\n*|\n+")
HEADING = re.compile(r"(={2,6})(.{1,255}?)\1[ \t]*$", re.MULTILINE)


class Op(IntEnum):
    KEPT = 0
    REMOVED = 1
    ADDED = 2


Span = tuple[Op, str]


class Hunk(msgspec.Struct, array_like=True, frozen=True):
    """A run of changed lines, with a little of the text on either side."""

    section: str
    before: str
    spans: list[Span]
    after: str

    def without(self, op: Op) -> str:
        """The old lines for `Op.ADDED`, the new ones for `Op.REMOVED`."""
        return "".join(text for other, text in self.spans if other != op)


class Diff(msgspec.Struct, array_like=True, frozen=True):
    hunks: list[Hunk]

    @classmethod
    def between(cls, old: str, new: str) -> Self:
        start, tail = _shared_lines(old, new)
        was, now = old[start : len(old) - tail], new[start : len(new) - tail]
        if len(was) + len(now) > MAX_COMPARED:
            spans = [(op, text) for op, text in [(Op.REMOVED, was), (Op.ADDED, now)] if text]
            return cls([Hunk("", "", spans, "")] if was != now else [])
        old_lines, new_lines = LINE.findall(was), LINE.findall(now)
        offsets = _offsets(old_lines, start)
        hunks, section, searched = [], "", 0
        for change in _changes(old_lines, new_lines):
            first, last = offsets[change.old_start], offsets[change.old_end]
            section = _last_heading(old, searched, first) or section
            searched = first
            was, now = old[first:last], "".join(new_lines[change.new_start : change.new_end])
            if was != now:  # The seam between two pieces can look like a change.
                after = old[last : last + CONTEXT_LENGTH].lstrip("\n").partition("\n")[0]
                hunks.append(Hunk(section, _line_before(old, first), _spans(was, now), after))
        return cls(hunks)

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> Self:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=cls)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self))

    def text(self, op: Op) -> str:
        """Every span of one kind, a line each."""
        return "\n".join(text for hunk in self.hunks for other, text in hunk.spans if other == op)


def tokenise(text: str) -> list[str]:
    """Words, and every other character on its own."""
    return [
        token
        for line in text.splitlines(keepends=True)
        for token in (ASCII_TOKEN if line.isascii() else TOKEN).findall(line)
    ]


class _Change(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int


def _shared_lines(old: str, new: str) -> tuple[int, int]:
    """How many characters of whole lines the two texts share at their start and at their end."""
    head = old.rfind("\n", 0, _shared_length(old, new, at_end=False)) + 1
    tail = _shared_length(old[head:], new[head:], at_end=True)
    line_break = old.find("\n", len(old) - tail)
    return head, len(old) - line_break - 1 if line_break >= 0 else 0


def _shared_length(old: str, new: str, *, at_end: bool) -> int:
    # Bisection leaves the comparing to memcmp.
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        if at_end:
            same = old.endswith(new[len(new) - middle : len(new) - low], 0, len(old) - low)
        else:
            same = old.startswith(new[low:middle], low)
        low, high = (middle, high) if same else (low, middle - 1)
    return low


def _changes(old: Sequence[str], new: Sequence[str]) -> Iterator[_Change]:
    """The gaps between the runs of tokens that both sequences share."""
    pieces = isqrt(len(old) * len(new) // ALIGNMENT_CELLS) + 1
    old_at = new_at = 0
    for piece in range(pieces):
        old_from, old_to = len(old) * piece // pieces, len(old) * (piece + 1) // pieces
        new_from, new_to = len(new) * piece // pieces, len(new) * (piece + 1) // pieces
        for run in Indel.editops(old[old_from:old_to], new[new_from:new_to]).as_matching_blocks():
            if run.size:
                change = _Change(old_at, old_from + run.a, new_at, new_from + run.b)
                if (change.old_end, change.new_end) != (old_at, new_at):
                    yield change
                old_at, new_at = change.old_end + run.size, change.new_end + run.size
    if (old_at, new_at) != (len(old), len(new)):
        yield _Change(old_at, len(old), new_at, len(new))


def _spans(old: str, new: str) -> list[Span]:
    changes = _word_changes(old, new) if old and new else [_Change(0, len(old), 0, len(new))]
    spans: list[Span] = []
    position = 0
    for change in changes:
        spans += [
            (Op.KEPT, old[position : change.old_start]),
            (Op.REMOVED, old[change.old_start : change.old_end]),
            (Op.ADDED, new[change.new_start : change.new_end]),
        ]
        position = change.old_end
    spans.append((Op.KEPT, old[position:]))
    return [(op, text) for op, text in spans if text]


def _word_changes(old: str, new: str) -> list[_Change]:
    """Changes as character offsets, joined up where only a chance match parts them."""
    old_tokens, new_tokens = tokenise(old), tokenise(new)
    old_offsets, new_offsets = _offsets(old_tokens), _offsets(new_tokens)
    joined: list[_Change] = []
    for old_start, old_end, new_start, new_end in _changes(old_tokens, new_tokens):
        change = _Change(
            old_offsets[old_start],
            old_offsets[old_end],
            new_offsets[new_start],
            new_offsets[new_end],
        )
        while joined and _parted_by_chance(joined[-1], change):
            previous = joined.pop()
            change = change._replace(old_start=previous.old_start, new_start=previous.new_start)
        joined.append(change)
    return joined


def _offsets(parts: list[str], start: int = 0) -> Sequence[int]:
    return array("L", accumulate(map(len, parts), initial=start))  # A fifth of a list's size.


def _parted_by_chance(first: _Change, second: _Change) -> bool:
    """Unrelated passages share spaces and short words, and highlighting those reads as noise."""
    shared = second.old_start - first.old_end
    sizes = (max(c.old_end - c.old_start, c.new_end - c.new_start) for c in (first, second))
    return shared <= min(16, *sizes)


def _line_before(text: str, position: int) -> str:
    return text[max(0, position - CONTEXT_LENGTH) : position].rstrip("\n").rpartition("\n")[2]


def _last_heading(text: str, start: int, end: int) -> str:
    """The last heading that begins from `start` up to and including `end`."""
    while end >= start:
        line = text.rfind("\n==", max(start - 1, 0), end + 2) + 1
        if (line or not start) and (heading := HEADING.match(text, line)):
            return heading[2].strip()
        end = line - 1 if line else -1
    return ""
