"""Messages on users' talk pages, as a kind of item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django.db.models import QuerySet

from labeling.kinds import markup, prose
from labeling.models import Item, Wiki
from labeling.talk import lexicons
from learner.messages.facts import Message

TEMPLATE = "kinds/message.html"
ID = "id"
SUSPECT = ""
PART = "message_part"
EXPORT_COLUMNS: Sequence[str] = [
    "item__key",
    "data",
    "item__message__rev_id",
    "item__message__part",
]
TEXT_COLUMNS: Sequence[str] = [f"item__text__{name}" for name in ("body", "author", "title")]
GLANCE_LENGTH, TITLE_LENGTH = 10_000, 60  # Much of a template's length is its styling.


@dataclass(frozen=True)
class Display:
    """All that a volunteer may see of a message."""

    blocks: list[prose.Block]
    is_shortened: bool


def loaded(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.select_related("message", "text", "wiki__lexicon").defer("wiki__lexicon__scores")


def display(item: Item, wiki: Wiki, *, in_full: bool) -> Display:
    text = markup.unpack(item.text.body)
    shown = text if in_full or len(text) <= GLANCE_LENGTH else _opening(text)
    names = [item.text.author, item.text.title]
    return Display(prose.blocks(shown, wiki.namespaces, names), is_shortened=shown != text)


def _opening(text: str) -> str:
    """Cut between words, since half of a name would not be masked."""
    return text[:GLANCE_LENGTH].rpartition(" ")[0] or text[:GLANCE_LENGTH]


def title(item: Item, wiki: Wiki) -> str:
    blocks = display(item, wiki, in_full=False).blocks
    line = "".join(run.text for run in blocks[0].runs) if blocks else "…"
    return line if len(line) <= TITLE_LENGTH else f"{line[:TITLE_LENGTH]}…"


def framed(item: Item, wiki: Wiki) -> str:
    return ""


def facts(item: Item) -> Message:
    text, wiki = markup.unpack(item.text.body), item.wiki
    return Message(text, lexicons.patterns_of(wiki), lexicons.lexicon_of(wiki))


def place(item: Item) -> tuple[int, ...]:
    """In the order of `learner.table.PLACE`. The receiver stands for the page."""
    message, text = item.message, item.text
    time = int(message.timestamp.timestamp()) if message.timestamp else 0
    page = -crc32((text.title or item.key).encode())
    return message.rev_id or crc32(item.key.encode()), 0, page, crc32(text.author.encode()), time


def export_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    key, data, rev_id, part = (row[name] for name in EXPORT_COLUMNS)
    return identity((data or {}).get("id"), rev_id, part) or {"id": key}


def identity(name: object, rev_id: int | None, part: int) -> dict[str, Any]:
    known = {"id": name, "rev_id": rev_id, PART: part or None}
    return {key: value for key, value in known.items() if value not in (None, "")}


def text_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    body, sender, receiver = (row[name] for name in TEXT_COLUMNS)
    known = {"text": markup.unpack(body or b""), "sender": sender, "receiver": receiver}
    return {key: value for key, value in known.items() if value}
