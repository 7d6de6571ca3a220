"""Each kind of item supplies its display, facts and export keys. The rest is shared."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from django.db.models import QuerySet

from labeling.kinds import edit, message, newcomer, page, session
from labeling.models import Campaign, Item, Kind, Wiki


class ItemKind(Protocol):
    TEMPLATE: str
    ID: str  # The first column of a table of exported items.
    SUSPECT: str  # A lookup from an item that hints at the rare class, for a cold start, or "".
    EXPORT_COLUMNS: Sequence[str]  # Lookups from a task, for `export_fields`.
    TEXT_COLUMNS: Sequence[str]  # Likewise for `text_fields`.

    def loaded(self, items: QuerySet[Item]) -> QuerySet[Item]:
        """With the related rows that the functions below read."""

    def display(self, item: Item, wiki: Wiki, *, in_full: bool) -> object: ...
    def framed(self, item: Item, wiki: Wiki) -> str:
        """Sanitised HTML that the display embeds in a sandbox, if there is any."""

    def title(self, item: Item, wiki: Wiki) -> str: ...
    def facts(self, item: Item) -> object:
        """What the kind's `learner.features.packing.Features` read."""

    def place(self, item: Item) -> tuple[int, ...]: ...
    def export_fields(self, row: Mapping[str, Any]) -> dict[str, Any]: ...
    def text_fields(self, row: Mapping[str, Any]) -> dict[str, Any]: ...


KINDS: dict[str, ItemKind] = {
    Kind.MESSAGE: message,
    Kind.NEWCOMER: newcomer,
    Kind.EDIT: edit,
    Kind.PAGE: page,
    Kind.SESSION: session,
}


def kind_of(campaign: Campaign) -> ItemKind:
    return KINDS[campaign.kind]
