"""Rows as edits."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from labeling.sources.files.formats import read_rows
from labeling.sources.files.keys import TEXT_KEYS
from labeling.sources.files.rows import Row
from labeling.sources.files.values import MAX_SMALL_INTEGER
from learner.edits import is_logged_out


@dataclass(slots=True)
class ListedEdit:
    """None stands for what the file does not say. The texts come in whole pairs."""

    row: Row
    rev_id: int
    wiki: str | None = None
    parent_id: int | None = None
    page_id: int | None = None
    page_title: str | None = None
    namespace: int | None = None
    timestamp: datetime | None = None
    user: str | None = None
    user_is_anon: bool | None = None
    user_registration: datetime | None = None
    comment: str | None = None
    minor: bool | None = None
    reverted: bool | None = None
    parent_size: int | None = None
    size: int | None = None
    parent_text: str | None = None
    text: str | None = None
    removed_text: str | None = None
    added_text: str | None = None
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return str(self.rev_id)

    @property
    def identity(self) -> dict[str, Any]:
        return {"rev_id": self.rev_id}

    @property
    def length(self) -> int:
        return len(self.text or "") + len(self.parent_text or "")


def read_edits(path: Path) -> Iterator[ListedEdit]:
    with closing(read_rows(path)) as rows:
        yield from map(edit_in, rows)


def edit_in(row: Row) -> ListedEdit:
    edit = ListedEdit(row, row.revision())
    if len(row.values) > 1:
        _fill(edit, row)
    return edit


def _fill(edit: ListedEdit, row: Row) -> None:
    for key, value in row.values.items():
        if getter := GETTERS.get(key):
            setattr(edit, key, getter(row, key))
        elif key not in ("rev_id", "reverted_for_damage"):
            edit.extra[key] = value
    if edit.reverted is None and "reverted_for_damage" in row.values:
        edit.reverted = row.boolean("reverted_for_damage")
    if edit.user and not edit.user_is_anon:
        # Wikis' own data calls temporary accounts registered, so their name overrules a false.
        edit.user_is_anon = is_logged_out(edit.user)
    _pair_texts(edit, row)
    if edit.text is None and edit.added_text is None:
        # The edit will come from the wiki, so these are stored nowhere else.
        edit.extra |= {key: value for key, value in row.values.items() if key in METADATA_KEYS}


def _pair_texts(edit: ListedEdit, row: Row) -> None:
    if row.origin.is_table and not edit.text and not edit.parent_text:
        edit.text = edit.parent_text = None  # Empty cells, not an empty page left empty.
    if edit.text is None and edit.parent_text is not None:
        raise row.refusal("there is a parent_text but no text")
    if edit.text is not None and edit.parent_text is None:
        if edit.parent_id != 0:
            raise row.refusal("text needs a parent_text, or a parent_id of 0 for a new page")
        edit.parent_text = ""
    if edit.text is not None and not edit.removed_text and not edit.added_text:
        edit.removed_text = edit.added_text = None
    elif edit.removed_text is not None or edit.added_text is not None:
        edit.removed_text, edit.added_text = edit.removed_text or "", edit.added_text or ""


def _count(row: Row, key: str) -> int | None:
    count = row.integer(key)
    if count is not None and count < 0:
        raise row.value_refusal(key, "is negative")
    return count


def _small(row: Row, key: str) -> int | None:
    number = row.integer(key) if key == "namespace" else _count(row, key)
    if number is not None and abs(number) > MAX_SMALL_INTEGER:
        raise row.value_refusal(key, "is too large")
    return number


def _phrase(row: Row, key: str) -> str | None:
    """Trimmed and composed, as MediaWiki stores it."""
    text = row.text(key)
    return text and unicodedata.normalize("NFC", text.strip())


def _title(row: Row, key: str) -> str | None:
    """Databases and links have underscores where the wiki shows spaces."""
    return " ".join((_phrase(row, key) or "").replace("_", " ").split()) or None


GETTERS: dict[str, Callable[[Row, str], object]] = {
    "wiki": lambda row, key: _phrase(row, key) or None,
    "comment": _phrase,
    **dict.fromkeys(("namespace", "parent_size", "size"), _small),
    **dict.fromkeys(("page_title", "user"), _title),
    **dict.fromkeys(("parent_id", "page_id"), _count),
    **dict.fromkeys(("timestamp", "user_registration"), Row.time),
    **dict.fromkeys(("user_is_anon", "minor", "reverted"), Row.boolean),
    **dict.fromkeys(TEXT_KEYS, Row.text),
}
METADATA_KEYS = GETTERS.keys() - {"wiki", *TEXT_KEYS}
