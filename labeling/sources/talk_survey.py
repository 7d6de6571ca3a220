"""A dump's messages and everyone's edits, kept on disk until the whole of it has been read."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

import msgspec

from labeling.sources.entries import Exclusion
from labeling.sources.messages import USER_TALK, Found, Posted, in_histories
from labeling.sources.revisions import Revision
from labeling.sources.sampling import PoolRules
from learner.sampling import lot

SCHEMA = """
    CREATE TABLE edit (editor, time, id, namespace, PRIMARY KEY (editor, time, id)) WITHOUT ROWID;
    CREATE TABLE message (rev_id, part, lot, time, posted, PRIMARY KEY (rev_id, part));
"""
EDITS_BY_THEN = "SELECT namespace, count(*) FROM edit WHERE editor = ? AND time <= ? GROUP BY 1"


def outside_dates(revision: Revision, rules: PoolRules) -> bool:
    saved = datetime.fromtimestamp(revision.timestamp, UTC)
    return not (rules.since or saved) <= saved <= (rules.until or saved)


class TalkSurvey:
    def __init__(self, wiki: str, rules: PoolRules) -> None:
        self.wiki, self.rules = wiki, rules
        self.excluded = Counter[Exclusion]()
        self.hidden: dict[int, bool] = {}  # By revision: whether it is the text that is hidden.
        self.has_other_pages = False  # Without them, the source cannot tell what anyone edited.
        self.disk = sqlite3.connect("")  # A temporary file.
        self.disk.executescript(SCHEMA)

    def close(self) -> None:
        self.disk.close()

    def read(self, revisions: Iterable[Revision], namespaces: Mapping[str, str]) -> None:
        for revision, found in in_histories(revisions, namespaces):
            edit = revision.editor or "", revision.timestamp, revision.id, revision.page.namespace
            self.disk.execute("INSERT OR IGNORE INTO edit VALUES (?, ?, ?, ?)", edit)
            self.has_other_pages |= revision.page.namespace != USER_TALK
            if revision.is_hidden:
                self.hidden[revision.id] = revision.text_hidden
            self._note(revision, self._by_the_rules(revision, found))

    def count(self) -> int:
        return int(self.disk.execute("SELECT count(*) FROM message").fetchone()[0])

    def period(self) -> tuple[datetime, datetime] | None:
        first, last = self.disk.execute("SELECT min(time), max(time) FROM message").fetchone()
        if first is None:
            return None
        return datetime.fromtimestamp(first, UTC), datetime.fromtimestamp(last, UTC)

    def sample(self, rate: float) -> Iterator[Posted]:
        for (packed,) in self.disk.execute("SELECT posted FROM message WHERE lot < ?", [rate]):
            posted = msgspec.msgpack.decode(packed, type=Posted)
            if self.has_other_pages and posted.timestamp:
                by_then = posted.receiver, posted.timestamp.timestamp()
                posted = posted.after(dict(self.disk.execute(EDITS_BY_THEN, by_then)))
            yield posted

    def _by_the_rules(self, revision: Revision, found: Found) -> Found:
        if isinstance(found, Exclusion):
            return found
        if outside_dates(revision, self.rules):
            return Exclusion.DATE
        is_bot = self.rules.is_bot(revision.editor or "", None)
        return Exclusion.BOT if is_bot and not self.rules.bots else found

    def _note(self, revision: Revision, found: Found) -> None:
        if isinstance(found, Exclusion):
            self.excluded[found] += 1
            return
        drawn = lot(self.wiki, revision.id), revision.timestamp
        rows = ((revision.id, each.part, *drawn, msgspec.msgpack.encode(each)) for each in found)
        self.disk.executemany("INSERT OR IGNORE INTO message VALUES (?, ?, ?, ?, ?)", rows)
