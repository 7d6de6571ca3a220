"""Identity reverts: a revision that brings a page back to exactly an earlier text."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

RADIUS = 15


@dataclass(slots=True)
class Step:
    """One revision in a page's history, and what became of it."""

    id: int
    timestamp: int
    editor: str | None
    checksum: bytes | None
    reverted_by: int | None = None
    reverted_at: int | None = None
    self_reverted: bool = False
    restored: bool = False
    followers: int = 0  # Later revisions seen, up to the last that could change the outcome.

    @property
    def reverted_for_damage(self) -> bool:
        return self.reverted_by is not None and not self.self_reverted and not self.restored

    def same_editor(self, other: "Step") -> bool:
        return self.editor is not None and self.editor == other.editor


def trace_reverts(steps: Iterable[Step], radius: int = RADIUS) -> Iterator[Step]:
    """Fill in the outcomes of one page's revisions, given and returned oldest first.

    A revert undoes at most `radius` revisions. Hidden text has no checksum and matches nothing.
    """
    window: deque[Step] = deque()
    checksums: deque[bytes | None] = deque()  # Newest first.
    for step in steps:
        if step.checksum is not None and step.checksum in checksums:
            _record_revert(step, window, undone=checksums.index(step.checksum))
        window.append(step)
        checksums.appendleft(step.checksum)
        if len(window) > radius + 1:
            checksums.pop()
            window[0].followers = radius + 1
            yield window.popleft()
    while window:
        window[0].followers = len(window) - 1
        yield window.popleft()


def _record_revert(revert: Step, window: deque[Step], undone: int) -> None:
    if not undone:
        return
    target, *reverted = list(window)[-undone - 1 :]
    if target.reverted_by is not None and not target.same_editor(revert):
        target.restored = True
    for step in reverted:
        if step.reverted_by is None:
            step.reverted_by, step.reverted_at = revert.id, revert.timestamp
            step.self_reverted = step.same_editor(revert)
