"""A wiki's stored edits: its campaigns' pools and a sample of the rest."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction
from django.db.models import F, QuerySet

from labeling.database import batches
from labeling.features import feature_set_of, set_features
from labeling.models import Edit, Item, ItemText, Kind, Task, Wiki
from labeling.models.items import RECORD_FIELDS
from labeling.sources.entries import Entry
from labeling.sources.sampling import Sample
from learner.diff import Diff
from learner.features import FeatureSet
from learner.sampling import in_audit_partition

# How much of an edit is stored. Nothing replaces what was erased.
BARE, EXCERPT, LISTED, WHOLE, ERASED = range(5)
METADATA = (
    *("rev_id", "parent_id", "page_id", "namespace", "timestamp"),
    *("logged_out", "minor", "size", "parent_size", "merged"),
)


def stored_items(wiki: Wiki, keys: Iterable[str]) -> QuerySet[Item]:
    return wiki.items.filter(kind=Kind.EDIT, key__in=keys)


def lock_wiki(wiki: Wiki) -> None:
    """Imports into one wiki take turns to write. Labeling never needs this lock."""
    Wiki.objects.select_for_update(no_key=True).get(pk=wiki.pk)


def mark_changed(wiki: Wiki) -> None:
    """The next round will train the wiki's revert prior again."""
    Wiki.objects.filter(pk=wiki.pk).update(history_version=F("history_version") + 1)


def store_edits(
    wiki: Wiki, edits: Iterable[tuple[Entry, Diff | None]], sample: Sample | None = None
) -> None:
    """Writes in short transactions, so that labeling goes on beside an import.

    A stored edit is replaced only by a fuller one, and an erased edit never.
    """
    features = feature_set_of(wiki)
    prepared = (build_item(wiki, entry, diff, features, sample) for entry, diff in edits)
    for batch in batches(prepared):
        with transaction.atomic():
            lock_wiki(wiki)
            items = {item.key: item for item in batch}
            stored = stored_items(wiki, items).select_related("edit")
            for old in stored:
                if _fullness(new := items.pop(old.key)) > _fullness(old):
                    _replace(old, new)
            Item.objects.bulk_create(items.values())
            Edit.objects.bulk_create(item.edit for item in items.values())
            ItemText.objects.bulk_create(item.text for item in items.values() if item.features)
            if sample:
                mark_changed(wiki)


def refresh_edits(wiki: Wiki, entries: Iterable[Entry], sample: Sample) -> list[Entry]:
    """Tell stored edits what a fuller source knows, and return the entries that need their text."""
    needed: list[Entry] = []
    for batch in batches(entries):
        by_key = {entry.key: entry for entry in batch}
        with transaction.atomic():
            lock_wiki(wiki)
            stored = stored_items(wiki, by_key).select_related("edit")
            whole = [item for item in stored if _fullness(item) >= WHOLE]
            changes = [_refresh(item.edit, by_key.pop(item.key), sample) for item in whole]
            if any(changes):
                mark_changed(wiki)
        needed += by_key.values()
    return needed


def build_item(
    wiki: Wiki, entry: Entry, diff: Diff | None, features: FeatureSet, sample: Sample | None = None
) -> Item:
    """An unsaved item with its `edit`, and with its `text` and features if there is a diff."""
    item = Item(
        wiki=wiki,
        kind=Kind.EDIT,
        key=entry.key,
        in_audit_partition=in_audit_partition(wiki.name, entry.rev_id),
    )
    item.edit = Edit(
        **{name: getattr(entry, name) for name in METADATA},
        **{name: getattr(entry.record, name) for name in RECORD_FIELDS},
        **asdict(entry.outcome),
        sample_probability=sample.stored_rate(entry.outcome.reverted_for_damage)
        if sample
        else None,
    )
    if diff is not None:
        item.text = ItemText(
            title=entry.title,
            author=entry.editor,
            summary=entry.summary,
            mentioned=entry.mentioned,
            revert_summary=entry.revert_summary,
            body=diff.pack(),
        )
        set_features(item, features, diff)
    return item


def _fullness(item: Item) -> int:
    if item.erased_at:
        return ERASED
    if item.features is None:
        return BARE
    if item.edit.size is None:
        return EXCERPT
    return LISTED if item.edit.sample_probability is None else WHOLE


def _replace(old: Item, new: Item) -> None:
    new.pk = new.edit.item_id = new.text.item_id = old.pk
    if new.edit.reverted_for_damage is None:
        new.edit.reverted_for_damage = old.edit.reverted_for_damage
    for row in (new, new.edit, new.text):
        row.save()
    Task.objects.filter(item=old, state=Task.State.WAITING).update(state=Task.State.READY)


def _refresh(edit: Edit, entry: Entry, sample: Sample) -> bool:
    # Every count can only grow as more history comes into view.
    changes = {
        name: value
        for name in RECORD_FIELDS
        if (value := getattr(entry.record, name)) is not None
        and (getattr(edit, name) is None or value > getattr(edit, name))
    }
    if changes:
        Item.objects.filter(pk=edit.pk).update(features_version="")
    probability = sample.stored_rate(entry.outcome.reverted_for_damage)
    if probability > (edit.sample_probability or 0):
        changes["sample_probability"] = probability
    if entry.outcome.followers > edit.followers:
        changes |= asdict(entry.outcome)
        ItemText.objects.filter(pk=edit.pk).update(revert_summary=entry.revert_summary)
    return bool(changes and Edit.objects.filter(pk=edit.pk).update(**changes))
