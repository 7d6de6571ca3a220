"""Reading and fetching *wholes*: the items that are made of edits, as sessions are."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from labeling.intake.waiting import Connect, fetch_in_batches
from labeling.kinds import edit
from labeling.models import Campaign, Edit, Item, Task, Wiki
from labeling.sources.api.texts import fetch_diffs
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.files import Row
from labeling.store import history, parts, wikis
from labeling.store.fetching import fetch_listed
from labeling.store.items import stored_items
from labeling.support.batching import batches
from labeling.support.locks import turn_to_write
from labeling.support.progress import Progress
from learner.features import FeatureSet

MAX_EDITS = 1000
SEPARATORS = re.compile(r"""[\s,;|"'\[\](){}]+""")


def rev_ids_in(row: Row, most: int = MAX_EDITS) -> list[int]:
    """A list, or one cell such as `[1, 2]`, `1,2`, `1|2` or `1 2`. Each id counts once."""
    if not (listed := each_of(row, "rev_ids", most)):
        raise row.absence_refusal("rev_ids")
    return list(dict.fromkeys(one.revision("one of rev_ids") for one in listed))


def each_of(row: Row, key: str, most: int) -> list[Row]:
    """A row for each value of a list, under "one of KEY", so that a refusal names the value."""
    value = row.get(key)
    if isinstance(value, str):
        value = list(filter(None, SEPARATORS.split(value, most + 2)))
    listed = [] if value is None else value if isinstance(value, list) else [value]
    if len(listed) > most:
        raise row.refusal(f"{key} lists over {most:,} edits")
    return [replace(row, values={f"one of {key}": one}) for one in listed]


def erased_among(wiki: Wiki, rev_ids: Iterable[int]) -> set[int]:
    edits = stored_items(wiki, map(str, rev_ids)).exclude(erased_at=None)
    return set(edits.values_list("edit__rev_id", flat=True))


def open_fetched(wiki: Wiki, whole_ids: Collection[int]) -> list[int]:
    """Makes wholes ready with the edits that they have. Returns those that have none."""
    empty = []
    for batch in batches(whole_ids, parts.BATCH):
        with turn_to_write(wiki):
            wholes = Item.objects.filter(pk__in=batch)
            empty += parts.measure_wholes(wholes.filter(features=None))
            ready = Task.objects.filter(item__in=wholes.exclude(features=None))
            ready.update(state=Task.State.READY)
    return empty


def open_stored(wiki: Wiki, whole_ids: Collection[int]) -> None:
    """Those of the wholes whose edits are all here need no wiki."""
    lacking = parts.unfetched(Item.objects.filter(pk__among=list(whole_ids)))
    open_fetched(wiki, set(whole_ids).difference(lacking.values_list("whole", flat=True)))


def fetch_waiting(campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
    def fetch(wholes: list[Item], connect: Connect) -> list[Exclusion | None]:
        wiki, whole_ids = campaign.wiki, [whole.pk for whole in wholes]
        lacking = parts.unfetched(Item.objects.filter(pk__in=whole_ids)).values("edit")
        if entries := list(map(history.entry_of, Edit.objects.filter(item__in=lacking))):
            fetch_listed(wiki, connect(), entries)
        empty = Item.objects.filter(pk__in=open_fetched(wiki, whole_ids))
        reasons = {
            pk: Exclusion.HIDDEN if erased_at else Exclusion.MISSING
            for pk, erased_at in empty.values_list("pk", "erased_at")
        }
        return [reasons.get(pk) for pk in whole_ids]

    return fetch_in_batches(campaign, fetch, parts.BATCH, progress)


def edits_by_id(wiki: Wiki, rev_ids: Sequence[int]) -> dict[int, Item]:
    """Those that have text, in the store or else on the wiki. Writes nothing."""
    stored = list(edit.loaded(stored_items(wiki, map(str, rev_ids))))
    found = {item.edit.rev_id: item for item in stored if item.features}
    lacking = set(rev_ids) - found.keys() - {item.edit.rev_id for item in stored if item.erased_at}
    if lacking and wikis.known_api(wiki):
        with wikis.connect(wiki) as client:
            for entry, diff in fetch_diffs(client, map(Entry, lacking)):
                if not isinstance(diff, Exclusion):
                    found[entry.rev_id] = history.build_item(wiki, entry, diff, FeatureSet(()))
    return found
