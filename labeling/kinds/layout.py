"""A diff as rows to show, cut down to what can be read at a glance."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from learner.diff import CONTEXT_LENGTH, Diff, Hunk, Op, Span

AROUND_CHANGE = 180  # Unchanged characters shown on each side of a change.
LONG_HEAD, LONG_TAIL = 600, 200  # Characters shown at the two ends of a long change.
HUGE_LENGTH, HUGE_TAIL = 4000, 60
LINE_BREAK_COST = 50  # In characters, since a short line takes as much height as a full one.
GLANCE_LENGTH = 5000
FULL_PIECES = 20_000  # A browser chokes on more.


@dataclass(frozen=True)
class Piece:
    """Text that was kept, removed or added, with a gap in it where `omitted` is set."""

    op: Op
    head: str
    omitted: int = 0
    tail: str = ""


@dataclass(frozen=True)
class Row:
    """A section's name, a line of context, or changed lines."""

    section: str = ""
    context: str = ""
    pieces: list[Piece] = field(default_factory=list)

    @property
    def has_old(self) -> bool:
        return any(piece.op != Op.ADDED for piece in self.pieces)

    @property
    def has_new(self) -> bool:
        return any(piece.op != Op.REMOVED for piece in self.pieces)


@dataclass(frozen=True)
class Layout:
    section: str  # Of the first change.
    rows: list[Row]
    changes_left_out: int
    is_shortened: bool


def lay_out(diff: Diff, *, in_full: bool) -> Layout:
    rows: list[Row] = []
    room = FULL_PIECES if in_full else GLANCE_LENGTH
    left_out = 0
    for row in _rows(diff, in_full):
        shown: list[Piece] = []
        # A removal and what was added in its place are one change, and never parted.
        for is_change, run in groupby(row.pieces, lambda piece: piece.op != Op.KEPT):
            pieces = list(run)
            if room > 0:
                shown += pieces
                room -= sum(1 if in_full else _extent(p.head + p.tail) for p in pieces)
            else:
                left_out += is_change
        if shown or (room > 0 and not row.pieces):
            rows.append(replace(row, pieces=shown))
            room -= 0 if in_full else _extent(row.context + "\n")
    clipped = any(piece.omitted for row in rows for piece in row.pieces)
    section = diff.hunks[0].section if diff.hunks else ""
    return Layout(section, rows, left_out, is_shortened=not in_full and (clipped or left_out > 0))


def _rows(diff: Diff, in_full: bool) -> Iterator[Row]:
    previous: Hunk | None = None
    for hunk in diff.hunks:
        if previous and hunk.section != previous.section:
            yield Row(section=hunk.section)
        if hunk.before.strip() and not (previous and previous.after[-30:] == hunk.before[-30:]):
            yield Row(context="…" * (len(hunk.before) > CONTEXT_LENGTH - 4) + hunk.before)
        for spans in _paragraphs(hunk.spans):
            yield Row(pieces=[Piece(*s) for s in spans] if in_full else list(_shorten(spans)))
        if hunk.after.strip():
            yield Row(context=hunk.after + "…" * (len(hunk.after) > CONTEXT_LENGTH - 4))
        previous = hunk


def _paragraphs(spans: list[Span]) -> Iterator[list[Span]]:
    """Split at the line breaks that both sides share, which keeps the two columns level."""
    paragraph: list[Span] = []
    for op, text in spans:
        first, *others = text.split("\n") if op == Op.KEPT else [text]
        paragraph += [(op, first)] if first else []
        for line in others:
            if paragraph:
                yield paragraph
            paragraph = [(op, line)] if line else []
    if paragraph:
        op, text = paragraph.pop()
        yield [*paragraph, (op, text.rstrip("\n") or text)]


def _shorten(spans: list[Span]) -> Iterator[Piece]:
    for index, (op, text) in enumerate(spans):
        if op == Op.KEPT:
            head = _fitting(text, AROUND_CHANGE) if index > 0 or len(spans) == 1 else ""
            tail = _fitting(text[::-1], AROUND_CHANGE)[::-1] if index < len(spans) - 1 else ""
        elif len(text) > HUGE_LENGTH:  # Nobody reads these, and what replaced them matters more.
            head, tail = _fitting(text, AROUND_CHANGE), _fitting(text[::-1], HUGE_TAIL)[::-1]
        else:
            head, tail = _fitting(text, LONG_HEAD), _fitting(text[::-1], LONG_TAIL)[::-1]
        omitted = len(text) - len(head) - len(tail)
        worth_a_gap = omitted > 0 and _extent(text) > 1.5 * _extent(head + tail)
        yield Piece(op, head, omitted, tail) if worth_a_gap else Piece(op, text)


def _fitting(text: str, room: int) -> str:
    """The start of a text, up to a space if there is one near the limit."""
    lines = text[:room].split("\n")[: room // LINE_BREAK_COST]
    start = "\n".join(lines)
    return start[: start.rfind(" ", -20)] if " " in start[-20:] and start != text else start


def _extent(text: str) -> int:
    return len(text) + LINE_BREAK_COST * text.count("\n")
