"""What a page's history says about each of its revisions."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import tee
from math import inf
from typing import NamedTuple

from labeling.sources.reverts import RADIUS, Step, trace_reverts
from labeling.sources.sampling import PoolRules

NAME_SEPARATOR = "|"  # Not allowed in a user name.


class Row(NamedTuple):
    id: int
    timestamp: int
    editor: str | None
    checksum: bytes | None
    summary: str | None
    tagged_reverted: bool
    tagged_undo: bool
    stated_parent: int | None
    page: int
    merged: str  # The ids of the earlier edits that it stands for too, with spaces.


class Context(NamedTuple):
    id: int
    parent: int | None
    mentioned: str
    page_edits: int | None
    page_reverted: int | None
    page_idle: int | None
    streak: int
    reverted: bool
    reverted_by: int | None
    reverted_at: int | None
    self_reverted: bool
    damage: bool
    followers: int
    merged: str


def page_contexts(rows: Iterable[Row], rules: PoolRules) -> Iterator[Context]:
    """For one page's revisions, oldest first."""
    rows, traced = tee(_merged(rows) if rules.merge_consecutive else rows)
    patience = inf if rules.revert_window is None else rules.revert_window * 3600
    steps = trace_reverts((Step(*row[:7]) for row in traced), rules.revert_radius, patience)
    recent_editors: deque[tuple[str, str]] = deque(maxlen=RADIUS + 1)
    undone_by: Counter[int] = Counter()
    previous: Step | None = None
    reverted = streak = 0
    complete = True
    for count, (row, step) in enumerate(zip(rows, steps, strict=True)):
        if previous is None:
            complete = not row.stated_parent
        streak = streak + 1 if previous and previous.same_editor(step) else 0
        summary = _plain(row.summary or "")
        mentioned = {name for name, plain in recent_editors if plain in summary} if summary else ()
        yield Context(
            row.id,
            previous.id if row.stated_parent is None and previous else row.stated_parent,
            NAME_SEPARATOR.join(sorted(mentioned)),
            count if complete else None,
            reverted if complete else None,
            step.timestamp - previous.timestamp if previous else None,
            streak + len(row.merged.split()),
            step.reverted,
            step.reverted_by,
            step.reverted_at,
            step.self_reverted,
            step.reverted_for_damage,
            step.followers,
            row.merged,
        )
        reverted += undone_by.pop(step.id, 0)
        if step.reverted_by is not None and not step.self_reverted:
            undone_by[step.reverted_by] += 1
        if row.editor:
            recent_editors.append((row.editor, _plain(row.editor)))
        previous = step


def _merged(rows: Iterable[Row]) -> Iterator[Row]:
    """Each run of one editor's edits as its last revision, with its first one's parent."""
    last: Row | None = None
    for row in rows:
        follows = last is not None and row.stated_parent in {None, last.id}
        if last and follows and row.editor and row.editor == last.editor:
            row = row._replace(stated_parent=last.stated_parent, merged=f"{last.merged} {last.id}")
        elif last:
            yield last
        last = row
    if last:
        yield last


def _plain(text: str) -> str:
    return text.replace("_", " ").lower()
