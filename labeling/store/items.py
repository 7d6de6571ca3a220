"""Finding a wiki's stored items, making room for new ones, and filling them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.utils import timezone

from labeling.models import Edit, Item, ItemText, Kind, Task, Wiki
from labeling.support.database import insert_rows, update_rows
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
    ItemText.objects.bulk_create((item.text for item in built), batch_size=500)
    features = ((item.features, item.features_version, item.pk) for item in built)
    update_rows(Item, ["features", "features_version"], features)
    Task.objects.filter(item__among=[item.pk for item in built]).update(state=Task.State.READY)


def reserve_edits(wiki: Wiki, reverted: Mapping[int, bool | None]) -> dict[str, Stored]:
    found = reserve(wiki, map(str, reverted), Kind.EDIT)
    new = [(item.pk, int(key), reverted[int(key)]) for key, item in found.items() if item.is_new]
    insert_rows(Edit, ["item_id", "rev_id", "reverted_for_damage"], new)
    return found
