"""A wiki's stored edits: its campaigns' pools and a sample of the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from labeling.database import batches
from labeling.kinds import edit as edit_kind
from labeling.models import Edit, Item, ItemText, Kind, Wiki
from labeling.models.items import RECORD_FIELDS
from labeling.sources.entries import Entry
from learner.diff import Diff
from learner.sampling import in_audit_partition


def stored_items(wiki: Wiki, rev_ids: Iterable[int]) -> QuerySet[Item]:
    return wiki.items.filter(kind=Kind.EDIT, key__in=map(str, rev_ids))


def lock_wiki(wiki: Wiki) -> None:
    """Imports into one wiki take turns to write. Labeling never needs this lock."""
    Wiki.objects.select_for_update(no_key=True).get(pk=wiki.pk)


def store_edits(
    wiki: Wiki, edits: Iterable[tuple[Entry, Diff]], probabilities: Mapping[int, float]
) -> None:
    """Writes in short transactions, so that labeling goes on beside an import."""
    prepared = (_rows(wiki, entry, diff, probabilities[entry.rev_id]) for entry, diff in edits)
    for batch in batches(prepared):
        with transaction.atomic():
            lock_wiki(wiki)
            stored = stored_items(wiki, (item.edit.rev_id for item in batch))
            taken = set(stored.values_list("key", flat=True))
            items = Item.objects.bulk_create(item for item in batch if item.key not in taken)
            Edit.objects.bulk_create(item.edit for item in items)
            ItemText.objects.bulk_create(item.text for item in items)


def refresh_edits(
    wiki: Wiki, entries: Iterable[Entry], probabilities: Mapping[int, float]
) -> list[Entry]:
    """Tell stored edits what a fuller source knows of them, and return the entries not stored."""
    unstored: list[Entry] = []
    for batch in batches(entries):
        by_id = {entry.rev_id: entry for entry in batch}
        with transaction.atomic():
            lock_wiki(wiki)
            for edit in Edit.objects.filter(item__in=stored_items(wiki, by_id)):
                _refresh(edit, by_id.pop(edit.rev_id), probabilities[edit.rev_id])
        unstored += by_id.values()
    return unstored


def _refresh(edit: Edit, entry: Entry, probability: float) -> None:
    # Every count can only grow as more history comes into view.
    changes = {
        name: value
        for name in RECORD_FIELDS
        if (value := getattr(entry.record, name)) is not None
        and (getattr(edit, name) is None or value > getattr(edit, name))
    }
    if changes:
        Item.objects.filter(pk=edit.pk).update(features_version="")
    if probability > (edit.sample_probability or 0):
        changes["sample_probability"] = probability
    if entry.outcome.followers > edit.followers:
        changes |= asdict(entry.outcome)
        ItemText.objects.filter(pk=edit.pk).update(revert_summary=entry.revert_summary)
    if changes:
        Edit.objects.filter(pk=edit.pk).update(**changes)


def _rows(wiki: Wiki, entry: Entry, diff: Diff, probability: float) -> Item:
    """An unsaved item, with its `edit` and `text`."""
    item = Item(
        wiki=wiki,
        kind=Kind.EDIT,
        key=str(entry.rev_id),
        in_audit_partition=in_audit_partition(wiki.name, entry.rev_id),
    )
    item.edit = Edit(
        rev_id=entry.rev_id,
        parent_id=entry.parent_id,
        page_id=entry.page_id,
        namespace=entry.namespace,
        timestamp=entry.timestamp,
        logged_out=entry.logged_out,
        minor=entry.minor,
        size=entry.size,
        parent_size=entry.parent_size,
        sample_probability=probability,
        **asdict(entry.record),
        **asdict(entry.outcome),
    )
    item.text = ItemText(
        title=entry.title,
        author=entry.editor,
        summary=entry.summary,
        mentioned=entry.mentioned,
        revert_summary=entry.revert_summary,
        body=diff.pack(),
    )
    edit_kind.set_features(item, diff)
    return item
