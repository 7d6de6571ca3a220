"""Flagged Revisions approvals that say something about one edit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from labeling.sources.api.client import Json
from labeling.sources.files import Row, read_rows

APPROVING, WITHDRAWING = {"approve", "approve2"}, {"unapprove", "unapprove2"}
STORED_PARAMETER = re.compile(r'i:[01];(?:i:|s:\d+:")(\d+)|^(\d+)$', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Review:
    action: str
    rev_id: int
    previous_stable_id: int
    reviewer: str | None = None
    parent_id: int | None = None
    author: str | None = None

    @property
    def covers_one_edit(self) -> bool:
        """Otherwise it accepts a chain's net change, which may hold vandalism and its repair."""
        by_another = not self.reviewer or self.reviewer != self.author
        return self.parent_id == self.previous_stable_id != 0 and by_another


def standing(reviews: Iterable[Review]) -> tuple[list[Review], int]:
    """The approvals not withdrawn by a later entry, and how many entries there were."""
    approved: dict[int, Review] = {}
    count = 0
    for count, review in enumerate(reviews, 1):  # noqa: B007
        if review.action in APPROVING and review.previous_stable_id:
            approved[review.rev_id] = review
        elif review.action in WITHDRAWING:
            approved.pop(review.rev_id, None)
    return list(approved.values()), count


def from_log(events: Iterable[Json]) -> Iterator[Review]:
    for event in events:
        parameters = event.get("params") or {}
        values = parameters if isinstance(parameters, list) else [parameters.get(k) for k in "01"]
        rev_id, previous = (int(value or 0) for value in [*values, 0, 0][:2])
        yield Review(event.get("action", ""), rev_id, previous, event.get("user"))


def from_file(path: Path) -> Iterator[Review]:
    return map(_review, read_rows(path))


def _review(row: Row) -> Review:
    if (parameters := row.text("log_params")) is not None:
        numbers = [int(new or old) for new, old in STORED_PARAMETER.findall(parameters)]
        rev_id, previous = [*numbers, 0, 0][:2]
    elif row.find("previous_stable_id") is None:
        raise row.refusal(
            "there is no previous_stable_id or log_params, so nothing shows how many edits this "
            "approval covers. To take the rows as they are, use import_labels --source proxy"
        )
    else:
        rev_id, previous = row.integer("rev_id") or 0, row.integer("previous_stable_id") or 0
    if rev_id <= 0:
        raise row.absence_refusal("rev_id")
    return Review(
        action=(row.text("log_action") or row.text("action") or "approve").strip().lower(),
        rev_id=rev_id,
        previous_stable_id=previous,
        reviewer=row.text("reviewer"),
        parent_id=row.integer("parent_id"),
        author=row.text("user"),
    )
