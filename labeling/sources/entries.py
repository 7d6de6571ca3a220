"""What a source knows about an edit, apart from its text. None is what it cannot tell."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto

from learner.edits import Record


class Exclusion(StrEnum):
    """Why a revision cannot be labelled."""

    NAMESPACE = auto()
    DATE = auto()
    MERGED = auto()
    HIDDEN = auto()
    MISSING = auto()
    NO_TEXT = auto()
    NO_PARENT = auto()
    NO_SENTENCE = auto()
    NO_MESSAGE = auto()
    UNCHANGED = auto()
    BOT = auto()
    TRUSTED = auto()
    NOT_ONE_EDIT = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of an edit. This is hindsight: it may guide selection, never a score."""

    reverted_by: int | None = None
    reverted_at: datetime | None = None
    reverted_for_damage: bool | None = None
    followers: int = 0


@dataclass(frozen=True, slots=True)
class Entry:
    rev_id: int
    parent_id: int | None = None  # 0 for a page's creation.
    page_id: int | None = None
    namespace: int | None = None
    title: str = ""
    timestamp: datetime | None = None
    editor: str = ""
    logged_out: bool | None = None
    summary: str | None = None
    minor: bool | None = None
    size: int | None = None
    parent_size: int | None = None
    mentioned: list[str] = field(default_factory=list)  # Recent editors that the summary names.
    revert_summary: str = ""
    sample_probability: float | None = None  # Where an earlier import has settled it.
    merged: list[int] = field(default_factory=list)  # Earlier edits that it stands for too.
    record: Record = field(default_factory=Record)
    outcome: Outcome = Outcome()

    @property
    def key(self) -> str:
        return str(self.rev_id) if not self.merged else f"{self.parent_id}..{self.rev_id}"
