"""Reverts: a return to exactly an earlier text, or one that the wiki's own tags tell of."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf

RADIUS = 15
NUMBER = re.compile(r"\d+")


@dataclass(slots=True)
class Step:
    """One revision in a page's history, and what became of it."""

    id: int
    timestamp: int
    editor: str | None
    checksum: bytes | None
    summary: str | None = None
    tagged_reverted: bool = False
    tagged_undo: bool = False

    reverted: bool = False
    reverted_by: int | None = None  # A tag does not say.
    reverted_at: int | None = None
    self_reverted: bool = False
    restored: bool = False
    is_identity_revert: bool = False
    followers: int = 0  # Later revisions seen, up to the last that could change the outcome.

    @property
    def reverted_for_damage(self) -> bool:
        return self.reverted and not self.self_reverted and not self.restored

    def same_editor(self, other: "Step") -> bool:
        return self.editor is not None and self.editor == other.editor

    def undone_by(self, revert: "Step", patience: float) -> None:
        if not self.reverted and revert.timestamp - self.timestamp <= patience:
            self.reverted, self.self_reverted = True, self.same_editor(revert)
            self.reverted_by, self.reverted_at = revert.id, revert.timestamp


def trace_reverts(
    steps: Iterable[Step], radius: int = RADIUS, patience: float = inf
) -> Iterator[Step]:
    """Fill in the outcomes of one page's revisions, given and returned oldest first.

    A revert undoes at most `radius` revisions, and counts for those saved within `patience` seconds
    before it. Hidden text has no checksum and matches nothing.
    """
    window: deque[Step] = deque()
    checksums: deque[bytes | None] = deque()  # Newest first.
    for step in steps:
        if step.checksum is not None and step.checksum in checksums:
            _record_revert(step, window, checksums.index(step.checksum), patience)
        window.append(step)
        checksums.appendleft(step.checksum)
        if len(window) > radius + 1:
            checksums.pop()
            yield _settle_oldest(window, patience)
    while window:
        yield _settle_oldest(window, patience)


def _record_revert(revert: Step, window: deque[Step], undone: int, patience: float) -> None:
    if not undone:
        return
    revert.is_identity_revert = True
    target, *reverted = list(window)[-undone - 1 :]
    if target.reverted and not target.same_editor(revert):
        target.restored = True
    for step in reverted:
        step.undone_by(revert, patience)


def _settle_oldest(window: deque[Step], patience: float) -> Step:
    """Undoing a middle edit makes a new text, which only tags and summaries connect to it."""
    step = window.popleft()
    step.followers = len(window)
    if step.reverted:
        return step
    undos = [later for later in window if later.tagged_undo and not later.is_identity_revert]
    named = (undo for undo in undos if str(step.id) in NUMBER.findall(undo.summary or ""))
    undo = next(named, undos[0] if undos and step.tagged_reverted else None)
    if undo:
        step.undone_by(undo, patience)
        undone_again = next((later for later in window if later.id == undo.reverted_by), None)
        step.restored = undone_again is not None and not step.same_editor(undone_again)
    elif step.tagged_reverted:
        # With nothing after it for a whole window, its revert must have come too late.
        step.reverted = not window or window[0].timestamp - step.timestamp <= patience
    return step
