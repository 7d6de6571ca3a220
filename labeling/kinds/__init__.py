"""Each kind of item supplies its display, features and export keys. The rest is shared."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from labeling.kinds import edit
from labeling.models import Campaign, Item, Kind, Wiki


class ItemKind(Protocol):
    TEMPLATE: str
    RELATIONS: Sequence[str]  # What `display` and the features read from an item.
    SUSPECT: str  # A lookup from an item that hints at the rare class, for a cold start.
    EXPORT_COLUMNS: Sequence[str]  # Lookups from a task, for `export_fields`.
    TEXT_COLUMNS: Sequence[str]  # Likewise for `text_fields`.

    def display(self, item: Item, wiki: Wiki, *, in_full: bool) -> object: ...
    def title(self, item: Item, wiki: Wiki) -> str: ...
    def export_fields(self, row: Mapping[str, Any]) -> dict[str, Any]: ...
    def text_fields(self, row: Mapping[str, Any]) -> dict[str, Any]: ...


KINDS: dict[str, ItemKind] = {Kind.EDIT: edit}


def kind_of(campaign: Campaign) -> ItemKind:
    return KINDS[campaign.kind]
