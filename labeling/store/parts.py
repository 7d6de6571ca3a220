"""Items that are made of edits, which they share with the wiki's other campaigns."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from labeling.kinds import KINDS
from labeling.models import Item, ItemText, Kind, Part, Wiki
from labeling.newcomers.upkeep import summarise
from labeling.store.features import set_features
from labeling.store.items import Stored, reserve, reserve_edits
from labeling.support.database import insert_rows, update_rows
from learner.kinds import features_for

BATCH = 100  # Wholes whose edits are held in memory at once.


def reserve_wholes(
    wiki: Wiki, kind: str, rev_ids: Mapping[str, Sequence[int]]
) -> dict[str, Stored]:
    """By key. A whole has its text once it has features. The caller holds the wiki's lock."""
    found = reserve(wiki, rev_ids, kind)
    new = {item.pk: rev_ids[key] for key, item in found.items() if item.is_new}
    set_parts(wiki, new)
    insert_rows(ItemText, ["item_id", "body"], ((pk, b"") for pk in new))
    return with_readiness(found)


def set_parts(wiki: Wiki, rev_ids: Mapping[int, Sequence[int]]) -> None:
    """By whole, in place of any that it had. The caller holds the wiki's lock."""
    edits = reserve_edits(wiki, {rev_id: None for each in rev_ids.values() for rev_id in each})
    rows = (
        (pk, edits[str(rev_id)].pk, number)
        for pk, each in rev_ids.items()
        for number, rev_id in enumerate(each, 1)
    )
    Part.objects.filter(whole__among=list(rev_ids)).delete()
    insert_rows(Part, ["whole_id", "edit_id", "number"], rows)


def with_readiness(wholes: Mapping[str, Stored]) -> dict[str, Stored]:
    measured = Item.objects.filter(pk__among=[item.pk for item in wholes.values()])
    ready = set(measured.exclude(features=None).values_list("pk", flat=True))
    return {key: item._replace(has_text=item.pk in ready) for key, item in wholes.items()}


def unfetched(wholes: QuerySet[Item]) -> QuerySet[Part]:
    return Part.objects.filter(whole__in=wholes, edit__text=None, edit__erased_at=None)


def measure_wholes(wholes: QuerySet[Item]) -> list[int]:
    """Features from the edits that have text. Returns the wholes with nothing to measure.

    The caller holds the wiki's lock, so that no edit is erased meanwhile.
    """
    rows, empty = [], []
    for kind in wholes.values_list("kind", flat=True).distinct():
        features = features_for(kind, ())
        items = list(KINDS[kind].loaded(wholes.filter(kind=kind)))
        if kind == Kind.NEWCOMER:
            summarise(items)
        for item in items:
            if item.parts.all() or (kind == Kind.NEWCOMER and item.newcomer.is_scored_by_file):
                set_features(item, features)
                rows.append((item.features, item.features_version, item.pk))
            else:
                empty.append(item.pk)
    update_rows(Item, ["features", "features_version"], rows)
    return empty
