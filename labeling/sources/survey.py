"""Every revision of some dumps, put in order, with its revert outcome and its author's record.

The work happens in a scratch SQLite file, so memory stays flat and neither the order of the files
nor the order of their revisions matters.
"""

import sqlite3
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby, tee
from operator import attrgetter
from typing import Any, NamedTuple

from labeling.sources.dumps import Revision
from labeling.sources.entries import Entry, Exclusion, Outcome
from labeling.sources.reverts import RADIUS, Step, trace_reverts
from learner.edits import Record

NAME_SEPARATOR = "|"  # Not allowed in a user name.

SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE revision (
        id INTEGER PRIMARY KEY, page, title, namespace, stated_parent, timestamp, editor,
        logged_out, summary, minor, size, checksum, has_text, text_hidden
    );
    CREATE TABLE context (
        id INTEGER PRIMARY KEY, parent, mentioned, page_edits, page_reverted, page_idle, streak,
        reverted_by, reverted_at, self_reverted, damage, followers, merged
    );
    CREATE TABLE record (id INTEGER PRIMARY KEY, edits, reverted, age);
    CREATE TABLE eligibility (id INTEGER PRIMARY KEY, damage, exclusion);
"""

# Where files overlap, text in either counts, and so does hiding in either.
ADD_REVISION = """
    INSERT INTO revision VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        has_text = max(has_text, excluded.has_text),
        text_hidden = max(text_hidden, excluded.text_hidden),
        editor = iif(excluded.editor IS NULL, NULL, editor),
        summary = iif(excluded.summary IS NULL, NULL, summary)
"""

# A revert counts against its target's author only from the moment that it is saved.
COUNT_RECORDS = """
    INSERT INTO record
    SELECT id, edits, reverted, age FROM (
        SELECT id, is_edit,
            sum(is_edit) OVER so_far - 1 AS edits,
            sum(NOT is_edit) OVER so_far AS reverted,
            timestamp - min(timestamp) OVER so_far AS age
        FROM (
            SELECT editor, timestamp, id, 1 AS is_edit FROM revision
            UNION ALL
            SELECT editor, reverted_at, reverted_by, 0 FROM revision JOIN context USING (id)
            WHERE reverted_by IS NOT NULL AND NOT self_reverted
        )
        WHERE editor IS NOT NULL
        WINDOW so_far AS (PARTITION BY editor ORDER BY timestamp, id ROWS UNBOUNDED PRECEDING)
    )
    WHERE is_edit
"""

JUDGE_ELIGIBILITY = """
    INSERT INTO eligibility
    SELECT child.id, damage, CASE
        WHEN NOT wanted_namespace(child.namespace) THEN 'NAMESPACE'
        WHEN context.id IS NULL THEN 'MERGED'
        WHEN child.text_hidden OR child.editor IS NULL OR child.summary IS NULL
            OR old.text_hidden THEN 'HIDDEN'
        WHEN NOT child.has_text OR NOT old.has_text THEN 'NO_TEXT'
        WHEN old.id IS NULL AND parent IS NOT 0 THEN 'NO_PARENT'
        WHEN child.checksum = old.checksum OR (parent = 0 AND child.size = 0) THEN 'UNCHANGED'
    END
    FROM revision AS child
    LEFT JOIN context USING (id)
    LEFT JOIN revision AS old ON old.id = parent
"""

SELECT_ENTRIES = """
    SELECT child.*, context.*, record.*, old.size AS parent_size, revert.summary AS revert_summary
    FROM eligibility
    CROSS JOIN revision AS child USING (id)
    JOIN context USING (id)
    JOIN record USING (id)
    LEFT JOIN revision AS old ON old.id = parent
    LEFT JOIN revision AS revert ON revert.id = reverted_by
    WHERE exclusion IS NULL AND is_chosen(eligibility.id, eligibility.damage)
    ORDER BY eligibility.id
"""


class _Row(NamedTuple):
    page: int
    id: int
    timestamp: int
    editor: str | None
    checksum: bytes | None
    stated_parent: int | None
    summary: str | None
    merged: int


class Survey:
    def __init__(
        self,
        revisions: Iterable[Revision],
        *,
        namespaces: Collection[int],
        radius: int = RADIUS,
        merge_consecutive: bool = False,
    ) -> None:
        self._scratch = sqlite3.connect("")
        try:
            self._scratch.executescript(SCHEMA)
            self._scratch.executemany(ADD_REVISION, map(_columns, revisions))
            self._scratch.executemany(
                f"INSERT INTO context VALUES ({', '.join('?' * 13)})",
                self._contexts(radius, merge_consecutive),
            )
            self._scratch.execute(COUNT_RECORDS)
            self._scratch.create_function("wanted_namespace", 1, namespaces.__contains__)
            self._scratch.execute(JUDGE_ELIGIBILITY)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._scratch.close()

    def count_eligible(self, *, reverted_for_damage: bool) -> int:
        query = "SELECT count(*) FROM eligibility WHERE exclusion IS NULL AND damage = ?"
        return int(self._scratch.execute(query, [reverted_for_damage]).fetchone()[0])

    def count_excluded(self) -> dict[Exclusion, int]:
        query = "SELECT exclusion, count(*) FROM eligibility WHERE exclusion NOT NULL GROUP BY 1"
        return {Exclusion[name]: count for name, count in self._scratch.execute(query)}

    def reverts(self) -> dict[int, int]:
        """Each reverted revision's id, eligible or not, and the id of its first revert."""
        query = "SELECT id, reverted_by FROM context WHERE reverted_by NOT NULL"
        return dict(self._scratch.execute(query))

    def entries(self, is_chosen: Callable[[int, bool], bool]) -> Iterator[Entry]:
        """The eligible edits that `is_chosen(rev_id, reverted_for_damage)` accepts."""
        self._scratch.create_function("is_chosen", 2, is_chosen)
        cursor = self._scratch.cursor()
        cursor.row_factory = sqlite3.Row
        return map(_entry, cursor.execute(SELECT_ENTRIES))

    def _contexts(self, radius: int, merge_consecutive: bool) -> Iterator[tuple[Any, ...]]:
        query = (
            f"SELECT {', '.join(_Row._fields[:-1])}, 1 FROM revision ORDER BY page, timestamp, id"
        )
        rows = map(_Row._make, self._scratch.execute(query))
        prepare = _merged if merge_consecutive else iter
        for _, page_rows in groupby(rows, attrgetter("page")):
            yield from _page_contexts(prepare(page_rows), radius)


def _merged(rows: Iterable[_Row]) -> Iterator[_Row]:
    """Each run of one editor's edits as its last revision, with its first one's parent."""
    for _, run in groupby(rows, lambda row: row.editor or row.id):
        first, *rest = run
        yield (rest or [first])[-1]._replace(
            stated_parent=first.stated_parent, merged=1 + len(rest)
        )


def _page_contexts(rows: Iterable[_Row], radius: int) -> Iterator[tuple[Any, ...]]:
    rows, traced = tee(rows)
    steps = trace_reverts((Step(r.id, r.timestamp, r.editor, r.checksum) for r in traced), radius)
    recent_editors: deque[str] = deque(maxlen=RADIUS + 1)
    undone_by: Counter[int] = Counter()
    previous: Step | None = None
    reverted = streak = 0
    complete = True
    for count, (row, step) in enumerate(zip(rows, steps, strict=True)):
        if previous is None:
            complete = not row.stated_parent
        streak = streak + 1 if previous and previous.same_editor(step) else 0
        summary = _plain(row.summary or "")
        yield (
            row.id,
            previous.id if row.stated_parent is None and previous else row.stated_parent,
            NAME_SEPARATOR.join(sorted({n for n in recent_editors if _plain(n) in summary})),
            count if complete else None,
            reverted if complete else None,
            step.timestamp - previous.timestamp if previous else None,
            streak + row.merged - 1,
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
            recent_editors.append(row.editor)
        previous = step


def _plain(text: str) -> str:
    return text.replace("_", " ").lower()


def _columns(revision: Revision) -> tuple[Any, ...]:
    return (
        revision.id,
        revision.page.id,
        revision.page.title,
        revision.page.namespace,
        revision.parent_id,
        revision.timestamp,
        revision.editor,
        revision.logged_out,
        revision.summary,
        revision.minor,
        revision.size,
        revision.checksum,
        revision.text is not None,
        revision.text_hidden,
    )


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(
        rev_id=row["id"],
        parent_id=row["parent"],
        page_id=row["page"],
        namespace=row["namespace"],
        title=row["title"],
        timestamp=datetime.fromtimestamp(row["timestamp"], UTC),
        editor=row["editor"],
        logged_out=bool(row["logged_out"]),
        summary=row["summary"],
        minor=bool(row["minor"]),
        size=row["size"],
        parent_size=row["parent_size"] or 0,
        mentioned=row["mentioned"].split(NAME_SEPARATOR) if row["mentioned"] else [],
        revert_summary=row["revert_summary"] or "",
        merged=row["merged"],
        record=Record(
            editor_edits=row["edits"],
            editor_reverted=row["reverted"],
            editor_age=row["age"],
            page_edits=row["page_edits"],
            page_reverted=row["page_reverted"],
            page_idle=row["page_idle"],
            streak=row["streak"],
        ),
        outcome=Outcome(
            reverted_by=row["reverted_by"],
            reverted_at=row["reverted_by"] and datetime.fromtimestamp(row["reverted_at"], UTC),
            reverted_for_damage=bool(row["damage"]),
            followers=row["followers"],
        ),
    )
