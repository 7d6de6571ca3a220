"""Messages, from rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from labeling.intake.message_rows import ListedMessage, message_in
from labeling.intake.waiting import Connect, fetch_in_batches
from labeling.kinds import message as message_kind
from labeling.models import Campaign, Item, Kind, Wiki
from labeling.sources.api.client import Client
from labeling.sources.api.messages import fetch_messages
from labeling.sources.entries import Exclusion
from labeling.sources.files import Row
from labeling.sources.messages import Posted
from labeling.store import hiding, items, wikis
from labeling.store.features import current_features
from labeling.support.locks import turn_to_write
from labeling.support.progress import Progress
from labeling.talk import cold_start, storing
from labeling.talk.storing import Keyed, key_of
from learner.features.packing import Features

FETCHED_AT_ONCE = 50


def read(row: Row, campaign: Campaign) -> ListedMessage:
    return message_in(row, campaign)


def store(campaign: Campaign, batch: Sequence[ListedMessage]) -> None:
    storing.store(campaign.wiki, batch)


def reserve(campaign: Campaign, batch: Sequence[ListedMessage]) -> dict[str, items.Stored]:
    return storing.reserve(campaign.wiki, batch)


def refresh(campaign: Campaign) -> None:
    cold_start.refresh(campaign)


def fetch_waiting(campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
    def fetch(batch: list[Item], connect: Connect) -> list[Exclusion | None]:
        wiki, rev_ids = campaign.wiki, {item.key: item.message.rev_id or 0 for item in batch}
        found = dict(_fetch(wiki, connect(), rev_ids))
        whole = [Keyed(key, each) for key, each in found.items() if isinstance(each, Posted)]
        storing.store(wiki, whole)
        hidden = [key for key, each in found.items() if each == Exclusion.HIDDEN]
        with turn_to_write(wiki):
            hiding.erase(items.stored_items(wiki, hidden, Kind.MESSAGE))
        return [each if isinstance(each, Exclusion) else None for each in found.values()]

    return fetch_in_batches(campaign, fetch, FETCHED_AT_ONCE, progress, "item__message")


def measure(
    campaign: Campaign, batch: Sequence[ListedMessage], features: Features
) -> list[bytes | Exclusion]:
    """A row with no text is taken from the store, or else from the wiki."""

    def extract(key: str, posted: Posted | Exclusion) -> bytes | Exclusion:
        if isinstance(posted, Exclusion):
            return posted
        return cast(bytes, storing.build(wiki, Keyed(key, posted), features).features)

    wiki = campaign.wiki
    bare = {each.key: each.posted.rev_id or 0 for each in batch if not each.posted.text}
    found = _stored(wiki, bare, features) if bare and wiki.pk else {}
    lacking = {key: rev_id for key, rev_id in bare.items() if key not in found}
    if lacking and wiki.pk and wikis.known_api(wiki):
        with wikis.connect(wiki) as client:
            found |= {key: extract(key, each) for key, each in _fetch(wiki, client, lacking)}
    return [
        extract(each.key, each.posted)
        if each.posted.text
        else found.get(each.key, Exclusion.NO_TEXT)
        for each in batch
    ]


def _stored(wiki: Wiki, keys: Iterable[str], features: Features) -> dict[str, bytes | Exclusion]:
    stored = message_kind.loaded(items.stored_items(wiki, keys, Kind.MESSAGE))
    return {item.key: found for item, found in current_features(stored, features)}


def _fetch(
    wiki: Wiki, client: Client, rev_ids: dict[str, int]
) -> Iterator[tuple[str, Posted | Exclusion]]:
    """`rev_ids` and the result are by key."""
    by_revision = dict(fetch_messages(client, {*rev_ids.values()}, wiki.namespaces))
    for key, rev_id in rev_ids.items():
        if isinstance(found := by_revision[rev_id], Exclusion):
            yield key, found
        else:
            yield key, next((each for each in found if key_of(each) == key), Exclusion.NO_MESSAGE)
