"""Rendered pages and raw data, as a kind of item."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django.db.models import QuerySet

from labeling.kinds import markup, views
from labeling.kinds.layout import GLANCE_LENGTH
from labeling.kinds.masking import MASK, STORED_MASK, Masker
from labeling.models import Item, Wiki
from learner.documents import Document

TEMPLATE = "kinds/page.html"
ID = "id"
SUSPECT = ""
EXPORT_COLUMNS: Sequence[str] = ["item__key", "data"]
TEXT_COLUMNS: Sequence[str] = ["item__text__title", "item__text__summary"]


@dataclass(frozen=True)
class Display:
    """All that a volunteer may see of a page."""

    title: str
    statement: str = ""
    frame: int | None = None  # The item whose HTML the card embeds.
    html: str = ""  # That HTML, in full only.
    record: str = ""  # Raw data, as JSON.
    is_shortened: bool = False


def loaded(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.select_related("page", "text")


def title(item: Item, wiki: Wiki) -> str:
    return _page_title(item, wiki) or f"#{item.page.rev_id or item.key[:8]}"


def _page_title(item: Item, wiki: Wiki) -> str:
    return Masker(wiki.namespaces, author="", mentioned=[]).title(item.text.title)


def display(item: Item, wiki: Wiki, *, in_full: bool) -> Display:
    if item.page.view == views.RAW_DATA:
        record = json.dumps(facts(item).record, ensure_ascii=False, indent=2)
        shown = record if in_full else record[:GLANCE_LENGTH]
        return Display("", record=shown.replace(STORED_MASK, MASK), is_shortened=shown != record)
    return Display(
        title=_page_title(item, wiki),
        statement=(item.text.summary or "").replace(STORED_MASK, MASK),
        frame=item.pk,
        html=framed(item, wiki).replace(STORED_MASK, MASK) if in_full else "",
    )


def framed(item: Item, wiki: Wiki) -> str:
    return "" if item.page.view == views.RAW_DATA else markup.unpack(item.text.body)


def facts(item: Item) -> Document:
    body = markup.unpack(item.text.body)
    if item.page.view == views.RAW_DATA:
        return Document(record=json.loads(body))
    return Document(item.text.title, body, statement=item.text.summary or "")


def place(item: Item) -> tuple[int, ...]:
    """In the order of `learner.table.PLACE`."""
    return item.page.rev_id or crc32(item.key.encode()), 0, -crc32(item.text.title.encode()), 0, 0


def export_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    return identity(row["data"] or {}, row["item__key"])


def identity(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A task's own id if it has one, and otherwise its item's key."""
    own = ({name: data[name]} for name in ("rev_id", "id") if data.get(name) not in (None, ""))
    return next(own, {"id": key})


def text_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    texts = zip(("page_title", "statement"), (row[name] for name in TEXT_COLUMNS), strict=True)
    return {name: text for name, text in texts if text}
