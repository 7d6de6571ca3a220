"""Finding a wiki's stored items, making room for new ones, and filling them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Max, Model, QuerySet
from django.utils import timezone

from labeling.models import Edit, Item, ItemText, Kind, Task, Wiki
from labeling.support.database import Rows, insert_rows, update_rows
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
    """In the order in which they were stored."""
    rows = stored_items(wiki, keys, kind).values_list(
        "pk", "key", "in_audit_partition", "text", "erased_at"
    )
    return {
        key: Stored(pk, audit, bool(text), bool(erased))
        for pk, key, audit, text, erased in sorted(rows)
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
    for key, pk in _insert_items(wiki, kind, ["key", "in_audit_partition"], new.items()).items():
        found[key] = Stored(pk, new[key], has_text=False, is_new=True)
    return {key: found[key] for key in keys}


def insert_edits(wiki: Wiki, built: Collection[Item]) -> None:
    """Saves new items with their edits and any text. The caller holds the wiki's lock."""
    names = ["key", "in_audit_partition", "features", "features_version", "erased_at"]
    item_ids = _insert_items(wiki, Kind.EDIT, names, map(attrgetter(*names), built))
    for item in built:
        item.pk = item_ids[item.key]
    _insert_details(Edit, {item.pk: item.edit for item in built})
    _insert_details(ItemText, {item.pk: item.text for item in built if item.features})


def _insert_items(wiki: Wiki, kind: str, names: Sequence[str], rows: Rows) -> dict[str, int]:
    """Their ids, by key."""
    last = Item.objects.aggregate(last=Max("pk", default=0))["last"]
    insert_rows(Item, names, rows, wiki_id=wiki.pk, kind=str(kind))
    # By id alone: with the wiki too, a planner that lacks statistics reads all of its items.
    added = Item.objects.filter(pk__gt=last).values_list("pk", "key", "wiki")
    return {key: pk for pk, key, wiki_id in added if wiki_id == wiki.pk}


def _insert_details(model: type[Model], by_item: Mapping[int, Model]) -> None:
    names = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
    values = attrgetter(*names)
    insert_rows(model, ["item_id", *names], ((pk, *values(row)) for pk, row in by_item.items()))


def erase_if_hidden(
    wiki: Wiki, found: Mapping[str, Stored], rev_ids: Mapping[str, int | None], kind: str
) -> dict[str, Stored]:
    """`found` again, after marking the new items whose revisions, given by key, are hidden."""
    listed = wiki.hidden_revisions.filter(rev_id__among=list(filter(None, rev_ids.values())))
    hidden = set(listed.values_list("rev_id", flat=True))
    erased = [key for key, rev_id in rev_ids.items() if rev_id in hidden]
    stored_items(wiki, erased, kind).update(erased_at=timezone.now())
    return {**found, **{key: found[key]._replace(is_erased=True) for key in erased}}


def fill(built: Sequence[Item]) -> None:
    """Saves reserved items' text and features, which makes their tasks ready."""
    _insert_details(ItemText, {item.pk: item.text for item in built})
    features = ((item.features, item.features_version, item.pk) for item in built)
    update_rows(Item, ["features", "features_version"], features)
    Task.objects.filter(item__among=[item.pk for item in built]).update(state=Task.State.READY)


def reserve_edits(wiki: Wiki, reverted: Mapping[int, bool | None]) -> dict[str, Stored]:
    found = reserve(wiki, map(str, reverted), Kind.EDIT)
    new = [(item.pk, int(key), reverted[int(key)]) for key, item in found.items() if item.is_new]
    insert_rows(Edit, ["item_id", "rev_id", "reverted_for_damage"], new)
    return found
