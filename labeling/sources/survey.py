"""Every revision of a source, put in order, with its revert outcome and its author's record.

The work happens in a scratch SQLite file, so memory stays flat and neither the order of the files
nor the order of their revisions matters.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import Any

from labeling.sources.contexts import NAME_SEPARATOR, Context, Row, page_contexts
from labeling.sources.entries import Entry, Exclusion, Outcome
from labeling.sources.revisions import Revision
from labeling.sources.sampling import Account, PoolRules
from learner.edits import Record

AccountLookup = Callable[[Iterable[str]], Mapping[str, Account]]

SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    CREATE TABLE revision (
        id INTEGER PRIMARY KEY, page, title, namespace, stated_parent, timestamp, editor,
        logged_out, summary, minor, size, checksum, has_text, text_hidden,
        tagged_reverted, tagged_undo, is_context
    );
    CREATE TABLE context (id INTEGER PRIMARY KEY, {", ".join(Context._fields[1:])});
    CREATE TABLE record (id INTEGER PRIMARY KEY, edits, earlier_reverted, age);
    CREATE TABLE eligibility (id INTEGER PRIMARY KEY, for_damage, exclusion);
"""

# Where files overlap, text in either counts, and so does hiding in either.
ADD_REVISION = """
    INSERT INTO revision VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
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

REVISIONS_IN_CONTEXT = """
    revision AS child
    LEFT JOIN context USING (id)
    LEFT JOIN record USING (id)
    LEFT JOIN revision AS old ON old.id = parent
    LEFT JOIN revision AS revert ON revert.id = reverted_by
"""

# The first reason that applies. Trust never excuses a reverted or logged-out edit.
JUDGE_ELIGIBILITY = f"""
    INSERT INTO eligibility
    SELECT child.id, iif(damage, NOT excuses(child.summary, revert.summary), 0), CASE
        WHEN NOT wanted_namespace(child.namespace) THEN 'NAMESPACE'
        WHEN child.timestamp NOT BETWEEN :since AND :until THEN 'DATE'
        WHEN context.id IS NULL THEN 'MERGED'
        WHEN child.text_hidden OR child.editor IS NULL OR child.summary IS NULL
            OR old.text_hidden THEN 'HIDDEN'
        WHEN old.id IS NULL AND parent IS NOT 0 AND (child.has_text OR parent IS NULL)
            THEN 'NO_PARENT'
        WHEN child.checksum = old.checksum OR (parent = 0 AND child.size = 0) THEN 'UNCHANGED'
        WHEN child.logged_out OR NOT :by_editor THEN NULL
        WHEN unwanted_bot(child.editor) THEN 'BOT'
        WHEN NOT reverted AND is_trusted(child.editor, edits) THEN 'TRUSTED'
    END
    FROM {REVISIONS_IN_CONTEXT}
    WHERE NOT child.is_context
"""

SELECT_ENTRIES = f"""
    SELECT child.*, context.*, record.*, for_damage,
        old.size AS parent_size, revert.summary AS revert_summary
    FROM {REVISIONS_IN_CONTEXT} JOIN eligibility ON eligibility.id = child.id
    WHERE exclusion IS NULL AND is_chosen(eligibility.id, for_damage)
    ORDER BY eligibility.id
"""


class Survey:
    def __init__(
        self,
        revisions: Iterable[Revision],
        rules: PoolRules = PoolRules(),
        look_up: AccountLookup = lambda names: {},
    ) -> None:
        self._scratch = sqlite3.connect("")
        try:
            self._scratch.executescript(SCHEMA)
            self._scratch.executemany(ADD_REVISION, map(_columns, revisions))
            slots = ", ".join("?" * len(Context._fields))
            self._scratch.executemany(
                f"INSERT INTO context VALUES ({slots})", self._contexts(rules)
            )
            self._scratch.execute(COUNT_RECORDS)
            self._judge(rules, look_up)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._scratch.close()

    def count_eligible(self, *, reverted_for_damage: bool) -> int:
        query = "SELECT count(*) FROM eligibility WHERE exclusion IS NULL AND for_damage = ?"
        return int(self._scratch.execute(query, [reverted_for_damage]).fetchone()[0])

    def count_excluded(self) -> dict[Exclusion, int]:
        query = "SELECT exclusion, count(*) FROM eligibility WHERE exclusion NOT NULL GROUP BY 1"
        return {Exclusion[name]: count for name, count in self._scratch.execute(query)}

    def period(self) -> tuple[datetime, datetime] | None:
        """From the first eligible edit to the last."""
        query = """
            SELECT min(timestamp), max(timestamp) FROM eligibility JOIN revision USING (id)
            WHERE exclusion IS NULL
        """
        first, last = self._scratch.execute(query).fetchone()
        return None if first is None else (_time(first), _time(last))

    def has_text(self) -> bool:
        return bool(
            self._scratch.execute("SELECT max(has_text AND size) FROM revision").fetchone()[0]
        )

    def hidden(self) -> Iterator[tuple[int, bool]]:
        """Each revision with a hidden part, and whether that is its text."""
        query = (
            "SELECT id, text_hidden FROM revision WHERE text_hidden OR editor || summary IS NULL"
        )
        return self._scratch.execute(query)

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

    def _contexts(self, rules: PoolRules) -> Iterator[Context]:
        columns = ", ".join(Row._fields[:-1])
        query = f"SELECT {columns}, '' FROM revision ORDER BY page, timestamp, id"
        for _, rows in groupby(map(Row._make, self._scratch.execute(query)), attrgetter("page")):
            yield from page_contexts(rows, rules)

    def _judge(self, rules: PoolRules, look_up: AccountLookup) -> None:
        query = "SELECT DISTINCT editor FROM revision WHERE editor > '' AND NOT logged_out"
        names = (name for (name,) in self._scratch.execute(query))
        accounts = look_up(names) if rules.needs_accounts else {}
        functions: dict[str, Callable[..., bool]] = {
            "wanted_namespace": rules.namespaces.__contains__,
            "excuses": lambda own, reverts: rules.excuses(own or "", reverts or ""),
            "unwanted_bot": lambda name: not rules.bots and rules.is_bot(name, accounts.get(name)),
            "is_trusted": lambda name, edits: rules.is_trusted(accounts.get(name), edits),
        }
        for name, function in functions.items():
            self._scratch.create_function(name, -1, function)
        limits = {
            "since": rules.since.timestamp() if rules.since else -inf,
            "until": rules.until.timestamp() if rules.until else inf,
            "by_editor": rules.needs_accounts,
        }
        self._scratch.execute(JUDGE_ELIGIBILITY, limits)


_columns: Callable[[Revision], tuple[Any, ...]] = attrgetter(
    *("id", "page.id", "page.title", "page.namespace", "parent_id", "timestamp", "editor"),
    *("logged_out", "summary", "minor", "size", "checksum", "has_text", "text_hidden"),
    *("tagged_reverted", "tagged_undo", "is_context"),
)


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(
        rev_id=row["id"],
        parent_id=row["parent"],
        page_id=row["page"],
        namespace=row["namespace"],
        title=row["title"],
        timestamp=_time(row["timestamp"]),
        editor=row["editor"],
        logged_out=bool(row["logged_out"]),
        summary=row["summary"],
        minor=bool(row["minor"]),
        size=row["size"],
        parent_size=row["parent_size"] if row["parent"] else 0,
        mentioned=row["mentioned"].split(NAME_SEPARATOR) if row["mentioned"] else [],
        revert_summary=row["revert_summary"] or "",
        merged=list(map(int, row["merged"].split())),
        record=Record(
            editor_edits=row["edits"],
            editor_reverted=row["earlier_reverted"],
            editor_age=row["age"],
            page_edits=row["page_edits"],
            page_reverted=row["page_reverted"],
            page_idle=row["page_idle"],
            streak=row["streak"],
        ),
        outcome=Outcome(
            reverted_by=row["reverted_by"],
            reverted_at=row["reverted_by"] and _time(row["reverted_at"]),
            reverted_for_damage=bool(row["for_damage"]),
            followers=row["followers"],
        ),
    )


def _time(timestamp: int) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
