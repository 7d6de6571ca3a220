"""An edit as it looked when it was saved. Nothing here may hold hindsight."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from learner.diff import Diff

HEX = "[0-9A-Fa-f]{1,4}"
IPV4 = r"(?:\d{1,3}\.){3}(?:\d{1,3}|xxx)"  # The earliest edits hide the last part.
IP_ADDRESS = rf"{IPV4}|(?:{HEX}:){{7}}{HEX}|(?:{HEX}:){{1,6}}(?::{HEX}){{1,6}}"
TEMPORARY_ACCOUNT = r"~\d{4}-[\d-]*\d"
LOGGED_OUT_NAME = re.compile(f"{IP_ADDRESS}|{TEMPORARY_ACCOUNT}")


def is_logged_out(name: str) -> bool:
    return LOGGED_OUT_NAME.fullmatch(name) is not None


@dataclass(frozen=True, slots=True)
class Record:
    """What the editor, the page and the text had behind them. None where the source cannot tell."""

    account_age: int | None = None  # Seconds since the editor registered.
    editor_edits: int | None = None
    editor_reverted: int | None = None
    editor_age: int | None = None  # Seconds since the editor's first known edit.
    page_edits: int | None = None
    page_reverted: int | None = None
    page_idle: int | None = None  # Seconds since the page's previous edit.
    streak: int | None = None  # The editor's consecutive edits just before this one.
    removed_age: int | None = None  # How many revisions the removed text had lasted, up to a cap.


@dataclass(frozen=True, slots=True)
class Edit:
    diff: Diff
    title: str | None = None
    summary: str | None = None
    timestamp: datetime | None = None
    logged_out: bool | None = None
    minor: bool | None = None
    size: int | None = None
    parent_size: int | None = None
    record: Record = Record()

    @classmethod
    def between(cls, old: str, new: str, **facts: Any) -> "Edit":
        sizes = {"size": len(new.encode()), "parent_size": len(old.encode())}
        return cls(Diff.between(old, new), **sizes, **facts)  # type: ignore[arg-type]
