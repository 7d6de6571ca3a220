"""What is recorded of a newcomer, kept in step with the edits that arrive and that are erased."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from labeling.kinds.session import edits_of
from labeling.models import Item, ItemText, Newcomer, Part
from labeling.models.newcomers import person_key
from labeling.support.database import update_rows

FIELDS = [field.attname for field in Newcomer._meta.concrete_fields if not field.primary_key]


def save(newcomers: Collection[Newcomer]) -> None:
    rows = ((*(getattr(each, name) for name in FIELDS), each.pk) for each in newcomers)
    update_rows(Newcomer, FIELDS, rows)


def summarise(items: Sequence[Item]) -> None:
    """Of `loaded` newcomers. The caller holds the wiki's lock."""
    items = [item for item in items if not item.erased_at]
    gone = Part.objects.filter(whole__in=items, edit__erased_at__isnull=False)
    erased = defaultdict(set)
    for whole_id, rev_id in gone.values_list("whole", "edit__edit__rev_id"):
        erased[whole_id].add(rev_id)
    for item in items:
        if item.pk in erased:
            _forget(item.newcomer, erased[item.pk])
        _describe(item.newcomer, edits_of(item))
        item.text.author = _name(item)
        item.newcomer.person = person_key(item.text.author)
    save([item.newcomer for item in items])
    update_rows(ItemText, ["author"], ((item.text.author, item.pk) for item in items))


def scores_by_edit(newcomer: Newcomer) -> dict[int, float] | None:
    """None where a file does not say which edit each score is for."""
    rev_ids, scores = newcomer.rev_ids, newcomer.scores or []
    return dict(zip(rev_ids, scores, strict=True)) if len(rev_ids) == len(scores) else None


def _forget(newcomer: Newcomer, erased: set[int]) -> None:
    newcomer.has_lost_edits = True
    if erased.isdisjoint(newcomer.rev_ids):
        return
    scores = scores_by_edit(newcomer) or {}
    newcomer.scores = [score for rev_id, score in scores.items() if rev_id not in erased]
    newcomer.rev_ids = [rev_id for rev_id in newcomer.rev_ids if rev_id not in erased]


def _describe(newcomer: Newcomer, shown: Sequence[Item]) -> None:
    edits = [item.edit for item in shown]
    if len(edits) != newcomer.shown_count and not newcomer.is_scored_by_file:
        newcomer.scored_by = ""
    newcomer.shown_count = len(edits)
    newcomer.edit_count = max(len(newcomer.rev_ids), len(newcomer.scores or []))
    namespaces = Counter(each.namespace for each in edits if each.namespace is not None)
    newcomer.namespace = max(namespaces, key=namespaces.__getitem__, default=None)
    outcomes = [each.reverted_for_damage for each in edits if each.reverted_for_damage is not None]
    newcomer.reverted_count = sum(outcomes) if outcomes else None


def _name(item: Item) -> str:
    """A wiki may hide an edit for the sake of its author's name."""
    if item.newcomer.has_lost_edits:
        return ""
    authors = (each.text.author for each in edits_of(item))
    return next(filter(None, authors), item.text.author)
