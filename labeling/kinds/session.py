"""Several edits that are judged together, as a kind of item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, QuerySet

from labeling.kinds import edit, markup, page
from labeling.kinds.masking import Masker
from labeling.models import Item, Part, Wiki
from learner.edits import Edit

TEMPLATE = "kinds/session.html"
ID = "id"
SUSPECT = ""
EXPORT_COLUMNS: Sequence[str] = page.EXPORT_COLUMNS
TEXT_COLUMNS: Sequence[str] = []
GLANCE_EDITS = 10  # Of more edits than this, the full display keeps each one short.


@dataclass(frozen=True)
class Display:
    """All that a volunteer may see of a session."""

    edits: list[edit.Display]
    count: int
    frame: int | None  # The item whose note the card embeds.
    is_shortened: bool


def loaded(items: QuerySet[Item]) -> QuerySet[Item]:
    parts = Part.objects.filter(edit__text__isnull=False).order_by("number")
    parts = parts.select_related("edit__edit", "edit__text")
    parts = parts.defer("edit__features", "edit__learned")
    return items.select_related("text").prefetch_related(Prefetch("parts", parts))


def edits_of(item: Item) -> list[Item]:
    """Of a `loaded` item, those that have text."""
    return [part.edit for part in item.parts.all()]


def title(item: Item, wiki: Wiki) -> str:
    titles = list(dict.fromkeys(edit.title(each, wiki) for each in edits_of(item)))
    return " · ".join(titles[:3]) + " …" * (len(titles) > 3)


def display(item: Item, wiki: Wiki, *, in_full: bool) -> Display:
    edits = edits_of(item)
    is_long = len(edits) > GLANCE_EDITS
    shown = [
        edit.display(each, wiki, in_full=in_full and not is_long)
        for each in (edits if in_full else edits[:GLANCE_EDITS])
    ]
    return Display(
        edits=shown,
        count=len(edits),
        frame=item.pk if item.text.body else None,
        is_shortened=not in_full and (is_long or any(each.diff.is_shortened for each in shown)),
    )


def framed(item: Item, wiki: Wiki) -> str:
    """The note, which was stored before its edits' authors were known."""
    authors = list({each.text.author for each in edits_of(item)})
    masker = Masker(wiki.namespaces, author="", mentioned=authors)
    return markup.render(markup.unpack(item.text.body), masker)


def facts(item: Item) -> list[Edit]:
    return [edit.facts(each) for each in edits_of(item)]


def place(item: Item) -> tuple[int, ...]:
    return edit.place(edits_of(item)[0])


def export_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    return page.export_fields(row)


def text_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    return {}
