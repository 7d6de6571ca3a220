"""Reading and fetching for every kind of item that is made of edits."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

from labeling.imports import live
from labeling.judging import audit
from labeling.kinds import edit
from labeling.learning.schedule import request_round
from labeling.models import Campaign, Edit, Item, Task, Wiki
from labeling.sources.api.texts import fetch_diffs
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.files import Row
from labeling.store import history, parts, wikis
from labeling.store.items import stored_items
from labeling.store.keys import revision_in
from labeling.support.batching import batches
from labeling.support.locks import turn_to_write
from labeling.support.progress import Progress, Stage
from learner.features import FeatureSet

MAX_EDITS = 1000
SEPARATORS = re.compile(r"""[\s,;|"'\[\](){}]+""")


def rev_ids_in(row: Row, most: int = MAX_EDITS) -> list[int]:
    """A list, or one cell such as `[1, 2]`, `1,2`, `1|2` or `1 2`. Each id counts once."""
    if not (listed := each_of(row, "rev_ids", most)):
        raise row.absence_refusal("rev_ids")
    return list(dict.fromkeys(revision_in(one, "one of rev_ids") for one in listed))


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
    wiki, waiting = campaign.wiki, campaign.tasks.filter(state=Task.State.WAITING)
    counts: Counter[Exclusion | None] = Counter()
    with ExitStack() as stack, progress(Stage.FETCHING, waiting.count()) as advance:
        client = cache(lambda: stack.enter_context(wikis.connect(wiki)))
        # In the stored random order, so that what has arrived is always a fair sample.
        in_order = waiting.order_by("position").values_list("item", flat=True)
        while whole_ids := list(in_order[: parts.BATCH]):
            lacking = parts.unfetched(Item.objects.filter(pk__in=whole_ids)).values("edit")
            if entries := list(map(history.entry_of, Edit.objects.filter(item__in=lacking))):
                live.fetch_listed(wiki, client(), entries)
            empty = open_fetched(wiki, whole_ids)
            waiting.filter(item__in=whole_ids).update(state=Task.State.WITHDRAWN)
            hidden = Item.objects.filter(pk__in=empty).exclude(erased_at=None).count()
            counts[None] += len(whole_ids) - len(empty)
            counts += Counter({Exclusion.HIDDEN: hidden, Exclusion.MISSING: len(empty) - hidden})
            advance(len(whole_ids))
    audit.place_new_tasks(campaign)
    request_round(campaign.pk, at_once=True)
    return counts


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
