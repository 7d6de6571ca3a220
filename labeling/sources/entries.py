"""What a source knows about an edit, apart from its text."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from learner.edits import Record


class Exclusion(StrEnum):
    """Why a revision cannot be labelled."""

    NAMESPACE = auto()
    HIDDEN = auto()
    NO_TEXT = auto()
    NO_PARENT = auto()
    UNCHANGED = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of an edit. This is hindsight: it may guide selection, never a score."""

    reverted_by: int | None
    reverted_at: datetime | None
    reverted_for_damage: bool
    followers: int


@dataclass(frozen=True, slots=True)
class Entry:
    rev_id: int
    parent_id: int  # 0 for a page's creation.
    page_id: int
    namespace: int
    title: str
    timestamp: datetime
    editor: str
    logged_out: bool
    summary: str
    minor: bool
    size: int
    parent_size: int
    mentioned: list[str]  # The page's recent editors that the summary names.
    revert_summary: str
    record: Record
    outcome: Outcome
