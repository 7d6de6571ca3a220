"""How each kind of item gets from a file's row, or from the wiki, into the store."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from labeling.intake import edit, message, newcomer, page, session
from labeling.models import Campaign, Kind
from labeling.sources.entries import Exclusion
from labeling.sources.files import Row
from labeling.store.items import Stored
from labeling.support.progress import Progress
from learner.features.packing import Features


class Listed(Protocol):
    row: Row
    extra: dict[str, Any]  # The row's other keys, which exports return.

    @property
    def key(self) -> str: ...
    @property
    def identity(self) -> dict[str, Any]:
        """How `score` names it."""

    @property
    def length(self) -> int:
        """Of the text that it brings, roughly, so that a batch fits in memory."""


class Intake(Protocol):
    def read(self, row: Row, campaign: Campaign) -> Listed:
        """Writes nothing, and refuses a faulty row."""

    def store(self, campaign: Campaign, batch: Sequence[Any]) -> None:
        """Whatever text the rows hold, with its features. Takes the wiki's lock only briefly."""

    def reserve(self, campaign: Campaign, batch: Sequence[Any]) -> dict[str, Stored]:
        """Every row's item, by key. The caller holds the wiki's lock."""

    def fetch_waiting(self, campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
        """Text for the tasks that wait. Counts why any has none; None counts the others."""

    def measure(
        self, campaign: Campaign, batch: Sequence[Any], features: Features
    ) -> list[bytes | Exclusion]:
        """Packed features, from the rows, the store or the wiki. Writes nothing."""


INTAKES: dict[str, Intake] = {
    Kind.MESSAGE: message,
    Kind.NEWCOMER: newcomer,
    Kind.EDIT: edit,
    Kind.PAGE: page,
    Kind.SESSION: session,
}
# For the kinds whose features rest on something outside the item.
REFRESHERS: dict[str, Callable[[Campaign], None]] = {
    Kind.MESSAGE: message.refresh,
    Kind.NEWCOMER: newcomer.refresh,
}


def intake_of(campaign: Campaign) -> Intake:
    return INTAKES[campaign.kind]


def refresh(campaign: Campaign) -> None:
    """Brings such items up to date, before a round reads the pool."""
    if campaign.kind in REFRESHERS:
        REFRESHERS[campaign.kind](campaign)


def named(listed: Listed) -> str:
    """As a refusal names it: `rev_id 7`."""
    return ", ".join(f"{key} {value}" for key, value in listed.identity.items())
