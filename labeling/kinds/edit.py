"""Edits, as a kind of item."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any
from zlib import crc32

from django.db.models import QuerySet

from labeling.kinds.layout import Layout, lay_out
from labeling.kinds.masking import Masker
from labeling.models import Item, Wiki
from labeling.sources.files.keys import OTHER_NAMES
from learner import edits
from learner.diff import Diff, Op

LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]+)\]\]")  # Shown as its label, as on the wiki.

TEMPLATE = "kinds/edit.html"
ID = "rev_id"
SUSPECT = "edit__reverted_for_damage"
EDIT_COLUMNS = [
    f"item__edit__{name}"
    for name in (
        "rev_id",
        "reverted_by",
        "reverted_for_damage",
        "logged_out",
        "parent_id",
        "merged",
    )
]
EXPORT_COLUMNS: Sequence[str] = [*EDIT_COLUMNS, "reverted_for_damage"]
TEXT_COLUMNS: Sequence[str] = [
    f"item__text__{name}" for name in ("title", "author", "summary", "body")
]
_edit_values = itemgetter(*EDIT_COLUMNS)
# A task keeps them if its row had no text, and one from Wiki Labels under any of their names.
PRIVATE_KEYS = {
    name for key in ("page_title", "user", "comment") for name in (key, *OTHER_NAMES[key])
}


@dataclass(frozen=True)
class Display:
    """All that a volunteer may see of an edit. The template gets nothing else."""

    title: str
    summary: str
    created: bool
    blanked: bool
    replaced: bool
    size_change: int | None
    diff: Layout


def loaded(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.select_related("edit", "text")


def title(item: Item, wiki: Wiki) -> str:
    return _masker(item, wiki).title(item.text.title)


def _masker(item: Item, wiki: Wiki) -> Masker:
    return Masker(wiki.namespaces, author=item.text.author, mentioned=item.text.mentioned)


def display(item: Item, wiki: Wiki, *, in_full: bool) -> Display:
    edit, text = item.edit, item.text
    masker = _masker(item, wiki)
    size, parent_size = edit.size, edit.parent_size
    return Display(
        title=masker.title(text.title),
        summary=LINK.sub(r"\1", masker.summary(text.summary or "")),
        created=edit.parent_id == 0,
        blanked=size == 0,
        replaced=size is not None and parent_size is not None and size < parent_size / 10,
        size_change=size - parent_size if size is not None and parent_size is not None else None,
        diff=lay_out(masker.diff(Diff.unpack(text.body), text.title), in_full=in_full),
    )


def framed(item: Item, wiki: Wiki) -> str:
    return ""


def facts(item: Item, diff: Diff | None = None) -> edits.Edit:
    edit, text = item.edit, item.text
    return edits.Edit(
        diff=diff or Diff.unpack(text.body),
        title=text.title,
        summary=text.summary,
        timestamp=edit.timestamp,
        logged_out=edit.logged_out,
        minor=edit.minor,
        size=edit.size,
        parent_size=edit.parent_size,
        record=edit.record,
    )


def place(item: Item) -> tuple[int, ...]:
    """In the order of `learner.table.PLACE`."""
    edit, text = item.edit, item.text
    page = edit.page_id or -crc32(text.title.encode())
    time = int(edit.timestamp.timestamp()) if edit.timestamp else 0
    return edit.rev_id, edit.parent_id or 0, page, crc32(text.author.encode()), time


def export_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    rev_id, reverted_by, reverted_for_damage, logged_out, parent_id, merged = _edit_values(row)
    if row["reverted_for_damage"] is not None:
        reverted_for_damage = row["reverted_for_damage"]
    reason = (
        "reverted edit" if reverted_by or reverted_for_damage else "anon" if logged_out else None
    )
    return {
        "rev_id": rev_id,
        "reverted_for_damage": reverted_for_damage,
        "autolabel": {"needs_review": True, "review_reason": reason},
    } | ({"parent_id": parent_id, "merged_edits": len(merged) + 1} if merged else {})


def text_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    title, author, summary, body = (row[name] for name in TEXT_COLUMNS)
    if body is None:
        return {}
    diff = Diff.unpack(body)
    return {
        "page_title": title,
        "user": author,
        "comment": summary,
        "removed_text": diff.text(Op.REMOVED),
        "added_text": diff.text(Op.ADDED),
    }
