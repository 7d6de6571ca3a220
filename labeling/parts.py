"""Items that are made of edits, which they share with the wiki's other campaigns."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from labeling.database import insert_rows, update_rows
from labeling.features import set_features
from labeling.items import Stored, reserve, reserve_edits, stored_items
from labeling.kinds import KINDS
from labeling.models import Item, ItemText, Part, Wiki
from learner.kinds import features_for

BATCH = 100  # Wholes whose edits are held in memory at once.


def reserve_wholes(
    wiki: Wiki, kind: str, rev_ids: Mapping[str, Sequence[int]]
) -> dict[str, Stored]:
    """By key. A whole has its text once it has features. The caller holds the wiki's lock."""
    found = reserve(wiki, rev_ids, kind)
    new = {item.pk: rev_ids[key] for key, item in found.items() if item.is_new}
    edits = reserve_edits(wiki, {rev_id: None for each in new.values() for rev_id in each})
    rows = (
        (pk, edits[str(rev_id)].pk, number)
        for pk, each in new.items()
        for number, rev_id in enumerate(each, 1)
    )
    insert_rows(Part, ["whole_id", "edit_id", "number"], rows)
    insert_rows(ItemText, ["item_id", "body"], ((pk, b"") for pk in new))
    measured = stored_items(wiki, found, kind).exclude(features=None)
    ready = set(measured.values_list("key", flat=True))
    return {key: item._replace(has_text=key in ready) for key, item in found.items()}


def unfetched(wholes: QuerySet[Item]) -> QuerySet[Part]:
    return Part.objects.filter(whole__in=wholes, edit__text=None, edit__erased_at=None)


def measure_wholes(wholes: QuerySet[Item]) -> list[int]:
    """Features from the edits that have text. Returns the wholes that have no such edit.

    The caller holds the wiki's lock, so that no edit is erased meanwhile.
    """
    rows, empty = [], []
    for kind in wholes.values_list("kind", flat=True).distinct():
        features = features_for(kind, ())
        for item in KINDS[kind].loaded(wholes.filter(kind=kind)):
            if item.parts.all():
                set_features(item, features)
                rows.append((item.features, item.features_version, item.pk))
            else:
                empty.append(item.pk)
    update_rows(Item, ["features", "features_version"], rows)
    return empty
