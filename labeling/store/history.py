"""A wiki's stored edits: its campaigns' pools and a sample of the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields

from django.db.models import F
from django.utils import timezone

from labeling.kinds.edit import facts
from labeling.models import Edit, Item, ItemText, Kind, Task, Wiki
from labeling.models.items import RECORD_FIELDS
from labeling.sources.entries import Entry, Outcome
from labeling.sources.sampling import Sample
from labeling.store.features import feature_set_of, set_features
from labeling.store.items import insert_edits, stored_items
from labeling.support.batching import batches
from labeling.support.locks import turn_to_write
from learner.diff import Diff
from learner.features.packing import Features
from learner.sampling import in_audit_partition

# How much of an edit is stored. Nothing replaces what was erased.
BARE, EXCERPT, LISTED, WHOLE, ERASED = range(5)
EDITS_PER_TURN = 250
METADATA = (
    *("rev_id", "parent_id", "page_id", "namespace", "timestamp"),
    *("logged_out", "minor", "size", "parent_size"),
)
OUTCOME_FIELDS = [field.name for field in fields(Outcome)]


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
    for batch in batches(prepared, EDITS_PER_TURN):
        with turn_to_write(wiki):
            items = {item.key: item for item in batch}
            for item in _showing_hidden(wiki, batch):
                item.erased_at, item.features, item.features_version = timezone.now(), None, ""
            stored = stored_items(wiki, items).select_related("edit")
            for old in stored:
                new = items.pop(old.key)
                is_fuller = _fullness(old) < _fullness(new) < ERASED
                if is_fuller or (_fullness(old) == BARE and (sample or new.erased_at)):
                    _replace(old, new)
            insert_edits(wiki, items.values())
            if sample:
                mark_changed(wiki)


def unstored(wiki: Wiki, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those of the entries that have no text here, and were not erased."""
    for batch in batches(entries):
        stored = stored_items(wiki, (entry.key for entry in batch))
        done = set(stored.exclude(features=None, erased_at=None).values_list("key", flat=True))
        yield from (entry for entry in batch if entry.key not in done)


def entry_of(edit: Edit) -> Entry:
    return Entry(
        **{name: getattr(edit, name) for name in METADATA},
        merged=edit.merged or [],
        sample_probability=edit.sample_probability,
        record=edit.record,
        outcome=Outcome(*(getattr(edit, name) for name in OUTCOME_FIELDS)),
    )


def refresh_edits(wiki: Wiki, entries: Iterable[Entry], sample: Sample) -> list[Entry]:
    """Tell stored edits what a fuller source knows, and return the entries that need their text."""
    needed: list[Entry] = []
    for batch in batches(entries, EDITS_PER_TURN):
        by_key = {entry.key: entry for entry in batch}
        with turn_to_write(wiki):
            stored = stored_items(wiki, by_key).select_related("edit")
            whole = [item for item in stored if _fullness(item) >= WHOLE]
            changes = [_refresh(item.edit, by_key.pop(item.key), sample) for item in whole]
            if any(changes):
                mark_changed(wiki)
        needed += by_key.values()
    return needed


def build_item(
    wiki: Wiki, entry: Entry, diff: Diff | None, features: Features, sample: Sample | None = None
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
        **{name: getattr(entry.outcome, name) for name in OUTCOME_FIELDS},
        merged=entry.merged or None,
        sample_probability=sample.stored_probability(entry.outcome.reverted_for_damage)
        if sample
        else entry.sample_probability,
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
        set_features(item, features, facts(item, diff))
    return item


def _showing_hidden(wiki: Wiki, items: list[Item]) -> list[Item]:
    edits = [item.edit for item in items]
    rev_ids = [
        pk for edit in edits for pk in (edit.rev_id, edit.parent_id or 0, *(edit.merged or ()))
    ]
    known = list(
        wiki.hidden_revisions.filter(rev_id__among=rev_ids).values_list("rev_id", "is_text")
    )
    hidden, texts = {pk for pk, _ in known}, {pk for pk, is_text in known if is_text}
    return [
        item
        for item, edit in zip(items, edits, strict=True)
        if edit.rev_id in hidden or not texts.isdisjoint([edit.parent_id, *(edit.merged or ())])
    ]


def _fullness(item: Item) -> int:
    if item.erased_at:
        return ERASED
    if item.features is None:
        return BARE
    if item.edit.size is None:
        return EXCERPT
    return LISTED if item.edit.sample_probability is None else WHOLE


def _replace(old: Item, new: Item) -> None:
    new.pk = new.edit.item_id = old.pk
    if new.edit.reverted_for_damage is None:
        new.edit.reverted_for_damage = old.edit.reverted_for_damage
    new.save()
    new.edit.save()
    if new.features:
        new.text.item_id = old.pk
        new.text.save()
        Task.objects.filter(item=old).update(state=Task.State.READY)
    elif new.erased_at:
        Task.objects.filter(item=old).update(state=Task.State.WITHDRAWN)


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
    probability = sample.stored_probability(entry.outcome.reverted_for_damage)
    if probability > (edit.sample_probability or 0):
        changes["sample_probability"] = probability
    # A tag, or time, can decide an edit that no further revision has followed.
    is_decided = entry.outcome.reverted_for_damage or edit.reverted_for_damage is None
    is_news = is_decided and entry.outcome.reverted_for_damage != edit.reverted_for_damage
    if entry.outcome.followers > edit.followers - is_news:
        changes |= asdict(entry.outcome)
        ItemText.objects.filter(pk=edit.pk).update(revert_summary=entry.revert_summary)
    return bool(changes and Edit.objects.filter(pk=edit.pk).update(**changes))
