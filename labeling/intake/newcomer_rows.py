"""What a file's row says of a newcomer."""

import re
from dataclasses import dataclass, replace
from typing import Any

from labeling.intake import wholes
from labeling.kinds import newcomer
from labeling.models import Campaign
from labeling.newcomers.roster import Arrival
from labeling.sources.files import Row
from labeling.sources.files.values import MAX_INTEGER, is_nothing
from labeling.sources.newcomers import person_with_id
from labeling.support.digests import digest

MAX_EDITS = 10_000
DECIMAL_COMMA = re.compile(r"(?<![\d,-])(\d),(?=\d)")
WHOLE_SCORES = re.compile(r"\W*[01](,\s*[01])*\W*")


@dataclass
class ListedNewcomer:
    row: Row
    key: str
    arrival: Arrival
    extra: dict[str, Any]

    @property
    def identity(self) -> dict[str, Any]:
        return newcomer.identity(self.extra)

    @property
    def length(self) -> int:
        return 100 * len(self.arrival.scores or self.arrival.rev_ids)


def newcomer_in(row: Row, campaign: Campaign) -> ListedNewcomer:
    row.check_wiki(campaign.wiki.name)
    own_id, user = _identifier(row, "id"), _identifier(row, "user_id")
    if not (own_id or user):
        raise row.absence_refusal("id or user_id")
    scores = _scores(row)
    has_edits = not is_nothing(row.get("rev_ids")) and wholes.each_of(row, "rev_ids", MAX_EDITS)
    rev_ids = wholes.rev_ids_in(row, MAX_EDITS) if has_edits else []
    if not (scores or rev_ids):
        raise row.refusal("a newcomer needs rev_ids or scores")
    is_account = user.isdecimal() and len(user) < len(str(MAX_INTEGER))
    person = person_with_id(user) if user and user != "0" else f"row:{own_id}"
    arrival = Arrival(
        label=person if is_account and own_id in {"", user} else digest(own_id or user, user),
        person=person,
        user_id=int(user) if is_account else None,
        rev_ids=rev_ids,
        scores=scores or None,
        name=row.text("user") or "",
    )
    lists = {"rev_ids": rev_ids, "scores": scores}
    extra = row.values | {row.find(key) or key: each for key, each in lists.items() if each}
    extra.pop(row.find("user") or "user", None)  # It is kept where it can be erased.
    return ListedNewcomer(row, arrival.key_in(campaign), arrival, extra)


def _identifier(row: Row, key: str) -> str:
    """One spelling, whatever the format: a table with gaps may hold 7 as 7.0."""
    return "" if is_nothing(row.get(key)) else (row.text(key) or "").strip().removesuffix(".0")


def _scores(row: Row) -> list[float]:
    if is_nothing(cell := row.get("scores")):
        return []
    if isinstance(cell, str) and _has_decimal_commas(cell, row):
        cell = DECIMAL_COMMA.sub(r"\1.", cell)
    # Each mark is a point by now, and no score has thousands.
    plain = replace(row, values={"scores": cell}, origin=replace(row.origin, decimal_mark="."))
    return [_score(each) for each in wholes.each_of(plain, "scores", MAX_EDITS)]


def _has_decimal_commas(cell: str, row: Row) -> bool:
    """True of `0,25;0,5`. `0,1` is two scores, unless the file's other numbers have commas."""
    could_be_list = WHOLE_SCORES.fullmatch(cell) is not None
    return "." not in cell and (not could_be_list or row.origin.decimal_mark == ",")


def _score(row: Row) -> float:
    score = row.number("one of scores")
    if score is None or not 0 <= score <= 1:
        raise row.value_refusal("one of scores", "is not a probability from 0 to 1")
    return score
