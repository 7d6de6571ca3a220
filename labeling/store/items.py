"""Finding a wiki's stored items, and making room for those known only by key."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Max, QuerySet

from labeling.models import Edit, Item, Kind, Wiki
from labeling.support.database import insert_rows
from learner.sampling import in_audit_partition


class Stored(NamedTuple):
    pk: int
    in_audit_partition: bool
    has_text: bool
    is_erased: bool = False
    is_new: bool = False
    is_blank: bool = False  # A model can read it, but a volunteer would have nothing to see.


def stored_items(wiki: Wiki, keys: Iterable[str], kind: str = Kind.EDIT) -> QuerySet[Item]:
    return wiki.items.filter(kind=kind, key__among=list(keys))


def look_up(wiki: Wiki, keys: Iterable[str], kind: str = Kind.EDIT) -> dict[str, Stored]:
    rows = stored_items(wiki, keys, kind).values_list(
        "key", "pk", "in_audit_partition", "text", "erased_at"
    )
    return {
        key: Stored(pk, audit, bool(text), bool(erased)) for key, pk, audit, text, erased in rows
    }


def reserve(
    wiki: Wiki, keys: Iterable[str], kind: str, people: Mapping[str, str] = {}
) -> dict[str, Stored]:
    """Look up items, storing those that are new by key alone. The caller holds the wiki's lock.

    An item that `people` names, by key, is in its person's partition.
    """
    keys = list(keys)
    found = look_up(wiki, keys, kind)
    new = {
        key: in_audit_partition(wiki.name, people.get(key, key)) for key in keys if key not in found
    }
    last = Item.objects.aggregate(last=Max("pk", default=0))["last"]
    insert_rows(Item, ["key", "in_audit_partition"], new.items(), wiki_id=wiki.pk, kind=str(kind))
    for pk, key, wiki_id in Item.objects.filter(pk__gt=last).values_list("pk", "key", "wiki"):
        if wiki_id == wiki.pk:
            found[key] = Stored(pk, new[key], has_text=False, is_new=True)
    return {key: found[key] for key in keys}


def reserve_edits(wiki: Wiki, reverted: Mapping[int, bool | None]) -> dict[str, Stored]:
    found = reserve(wiki, map(str, reverted), Kind.EDIT)
    new = [(item.pk, int(key), reverted[int(key)]) for key, item in found.items() if item.is_new]
    insert_rows(Edit, ["item_id", "rev_id", "reverted_for_damage"], new)
    return found
