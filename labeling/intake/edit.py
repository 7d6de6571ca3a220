"""Edits, from rows or from the wiki."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import cast

from labeling.intake.waiting import Connect, fetch_in_batches
from labeling.models import Campaign, Item, Wiki
from labeling.sources.api.texts import fetch_diffs
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.files import ListedEdit, Row
from labeling.sources.files.edits import edit_in
from labeling.sources.listed import entry_and_diff
from labeling.store import history, wikis
from labeling.store.features import current_features
from labeling.store.fetching import fetch_listed
from labeling.store.items import Stored, reserve_edits, stored_items
from labeling.support.progress import Progress
from learner.diff import Diff
from learner.features.packing import Features

FETCHED_AT_ONCE = 500


def read(row: Row, campaign: Campaign) -> ListedEdit:
    edit = edit_in(row)
    if edit.wiki and edit.wiki != campaign.wiki.name:
        row.check_wiki(campaign.wiki.name, "edit")
    return edit


def store(campaign: Campaign, batch: Sequence[ListedEdit]) -> None:
    if whole := [edit for edit in batch if edit.text is not None or edit.added_text is not None]:
        history.store_edits(campaign.wiki, map(entry_and_diff, whole))


def reserve(campaign: Campaign, batch: Sequence[ListedEdit]) -> dict[str, Stored]:
    return reserve_edits(campaign.wiki, {edit.rev_id: edit.reverted for edit in batch})


def fetch_waiting(campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
    def fetch(items: list[Item], connect: Connect) -> list[Exclusion | None]:
        entries = [history.entry_of(item.edit) for item in items]
        failed = fetch_listed(campaign.wiki, connect(), entries)
        return [failed.get(item.key) for item in items]

    return fetch_in_batches(campaign, fetch, FETCHED_AT_ONCE, progress, "item__edit")


def measure(
    campaign: Campaign, batch: Sequence[ListedEdit], features: Features
) -> list[bytes | Exclusion]:
    return measure_entries(campaign.wiki, list(map(entry_and_diff, batch)), features)


def measure_entries(
    wiki: Wiki,
    edits: Sequence[tuple[Entry, Diff | None]],
    features: Features,
    patience: float = inf,
) -> list[bytes | Exclusion]:
    """An edit without its diff is taken from the store, or else from the wiki."""

    def extract(entry: Entry, diff: Diff) -> bytes:
        return cast(bytes, history.build_item(wiki, entry, diff, features).features)

    rev_ids = {entry.rev_id for entry, diff in edits if diff is None}
    found = _stored(wiki, rev_ids, features) if rev_ids and wiki.pk else {}
    if (lacking := rev_ids - found.keys()) and wikis.known_api(wiki):
        with wikis.connect(wiki, patience=patience) as client:
            for entry, got in fetch_diffs(client, map(Entry, lacking)):
                found[entry.rev_id] = got if isinstance(got, Exclusion) else extract(entry, got)
    return [
        found.get(entry.rev_id, Exclusion.NO_TEXT) if diff is None else extract(entry, diff)
        for entry, diff in edits
    ]


def _stored(wiki: Wiki, rev_ids: set[int], features: Features) -> dict[int, bytes | Exclusion]:
    stored = stored_items(wiki, map(str, rev_ids)).select_related("edit", "text")
    return {item.edit.rev_id: found for item, found in current_features(stored, features)}
