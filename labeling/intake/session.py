"""Sessions of edits, from rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from labeling.intake import wholes
from labeling.kinds import edit, markup, page
from labeling.kinds.masking import Masker
from labeling.models import Campaign, ItemText, Kind, Wiki
from labeling.sources.entries import Exclusion
from labeling.sources.files import Row
from labeling.store import parts
from labeling.store.items import Stored
from labeling.support.batching import batches
from labeling.support.database import update_rows
from labeling.support.digests import digest
from labeling.support.locks import turn_to_write
from labeling.support.progress import Progress
from learner.features.packing import Features

MAX_NOTE_LENGTH = 20_000


@dataclass
class ListedSession:
    row: Row
    key: str
    rev_ids: list[int]
    note: str
    extra: dict[str, Any]

    @property
    def identity(self) -> dict[str, Any]:
        return page.identity(self.extra, self.key)

    @property
    def length(self) -> int:
        return len(self.note) + 100 * len(self.rev_ids)


def read(row: Row, campaign: Campaign) -> ListedSession:
    row.check_wiki(campaign.wiki.name)
    rev_ids, note = wholes.rev_ids_in(row), row.text("note") or ""
    if len(note) > MAX_NOTE_LENGTH:
        raise row.refusal(f"note has over {MAX_NOTE_LENGTH:,} characters")
    extra = row.values | {row.find("rev_ids") or "rev_ids": rev_ids}
    return ListedSession(row, digest(rev_ids, note), rev_ids, note, extra)


def store(campaign: Campaign, batch: Sequence[ListedSession]) -> None:
    with turn_to_write(campaign.wiki):
        items = reserve(campaign, batch)
    wholes.open_stored(campaign.wiki, [item.pk for item in items.values() if not item.has_text])


def reserve(campaign: Campaign, batch: Sequence[ListedSession]) -> dict[str, Stored]:
    wiki = campaign.wiki
    items = parts.reserve_wholes(wiki, Kind.SESSION, {each.key: each.rev_ids for each in batch})
    _drop_notes_on_erased_edits(wiki, [each for each in batch if each.note])
    masker = Masker(wiki.namespaces, author="", mentioned=[])
    notes = (
        (markup.pack(markup.render(each.note, masker)), items[each.key].pk)
        for each in batch
        if each.note and items[each.key].is_new
    )
    update_rows(ItemText, ["body"], notes)
    return items


def _drop_notes_on_erased_edits(wiki: Wiki, batch: Sequence[ListedSession]) -> None:
    erased = wholes.erased_among(wiki, (rev_id for each in batch for rev_id in each.rev_ids))
    for each in batch:
        if erased.intersection(each.rev_ids):
            each.note = ""
            each.extra.pop(each.row.find("note") or "note", None)


def fetch_waiting(campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
    return wholes.fetch_waiting(campaign, progress)


def measure(
    campaign: Campaign, batch: Sequence[ListedSession], features: Features
) -> list[bytes | Exclusion]:
    def measured(sessions: Sequence[ListedSession]) -> Iterator[bytes | Exclusion]:
        found = wholes.edits_by_id(campaign.wiki, [pk for each in sessions for pk in each.rev_ids])
        for each in sessions:
            if edits := [found[pk] for pk in each.rev_ids if pk in found]:
                yield features.extract(list(map(edit.facts, edits)), edit.place(edits[0]))
            else:
                yield Exclusion.NO_TEXT

    return [each for sessions in batches(batch, parts.BATCH) for each in measured(sessions)]
