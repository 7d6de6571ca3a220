"""Accounts and their first edits, among a source's revisions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import groupby
from math import inf
from operator import itemgetter
from pathlib import Path

from labeling.sources import dumps
from labeling.sources.revisions import Revision
from labeling.sources.sampling import PoolRules
from labeling.sources.survey import Survey
from labeling.support.progress import Advance, Progress, Stage
from learner.sampling import lot

FIRST_EDITS = 10
ACCOUNT_ID = re.compile(r"\s*\d{1,18}\s*")

FIND_NEWCOMERS = f"""
    CREATE TABLE first_edit AS
    WITH own AS (
        SELECT revision.id, user_id, editor, timestamp,
            eligibility.id NOT NULL AND exclusion IS NULL AS fits,
            min(timestamp) OVER (PARTITION BY user_id) AS began
        FROM revision JOIN account ON name = editor LEFT JOIN eligibility USING (id)
        WHERE NOT logged_out
    ), numbered AS (
        SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY timestamp, id) AS number
        FROM own WHERE fits AND began BETWEEN :since AND :until
    )
    SELECT user_id, number, id FROM numbered WHERE number <= {FIRST_EDITS} AND NOT is_bot(editor)
"""


@dataclass(frozen=True, slots=True)
class Beginner:
    user_id: int  # Negative, and made from the name, where a dump gives no ids.
    rev_ids: list[int]  # Oldest first.


def person_with_id(user_id: int | str) -> str:
    """What the sampling lot and the audit partition are hashes of."""
    return f"user:{user_id}"


def lot_of(wiki: str, user_id: int) -> float:
    return lot(wiki, person_with_id(user_id))


def survey_rules(rules: PoolRules) -> PoolRules:
    """Dates choose people and not edits, and none of a person's edits is merged or excused."""
    return replace(
        rules,
        since=None,
        until=None,
        bots=True,
        merge_consecutive=False,
        trusted_groups=(),
        trusted_edits=None,
    )


class NewcomerSurvey(Survey):
    def __init__(
        self, revisions: Iterable[Revision], accounts: Iterable[tuple[str, int]], rules: PoolRules
    ) -> None:
        super().__init__(revisions, survey_rules(rules))
        period = {
            "since": rules.since.timestamp() if rules.since else -inf,
            "until": rules.until.timestamp() if rules.until else inf,
        }
        try:
            self._scratch.create_function("is_bot", 1, lambda name: rules.is_bot(name, None))
            self._scratch.execute("CREATE TABLE account (name PRIMARY KEY, user_id)")
            self._scratch.executemany("INSERT OR IGNORE INTO account VALUES (?, ?)", accounts)
            self._scratch.execute(FIND_NEWCOMERS, period)
        except BaseException:
            self.close()
            raise

    def count_newcomers(self) -> int:
        query = "SELECT count(*) FROM first_edit WHERE number = 1"
        return int(self._scratch.execute(query).fetchone()[0])

    def newcomers(self) -> Iterator[Beginner]:
        rows = self._scratch.execute("SELECT user_id, id FROM first_edit ORDER BY user_id, number")
        for user_id, own in groupby(rows, itemgetter(0)):
            yield Beginner(user_id, [rev_id for _, rev_id in own])


def accounts_in(paths: Sequence[Path], progress: Progress) -> Iterator[tuple[str, int]]:
    """Each revision's author and their id. One who was imported from another wiki has none."""
    with progress(Stage.READING, sum(path.stat().st_size for path in paths)) as advance:
        for path in paths:
            yield from _accounts(path, advance)


def _accounts(path: Path, advance: Advance) -> Iterator[tuple[str, int]]:
    with closing(dumps.read_elements(path, advance)) as elements:
        next(elements)
        for element in elements:
            name = element.findtext("{*}contributor/{*}username")
            if name and (user_id := _user_id(name, element.findtext("{*}contributor/{*}id"))):
                yield name, user_id
            dumps.discard(element)


def _user_id(name: str, number: str | None) -> int:
    if number is None:
        return -int.from_bytes(blake2b(name.encode(), digest_size=7).digest())
    return int(number) if ACCOUNT_ID.fullmatch(number) else 0
