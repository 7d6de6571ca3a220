"""What a wiki has hidden or deleted is erased here too. Its labels stay."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.learning.schedule import request_round
from labeling.models import (
    Assignment,
    Edit,
    HiddenRevision,
    Item,
    ItemText,
    Kind,
    Message,
    OriginalTask,
    Page,
    Part,
    QueueEntry,
    Remark,
    Task,
    Wiki,
)
from labeling.sources.api import queries
from labeling.store import history, parts, wikis
from labeling.store.pools import without_text
from labeling.support.batching import batches
from labeling.support.database import update_rows
from labeling.support.locks import lock_wiki
from labeling.support.progress import Progress, Stage, silent

QUEUED_EVERY, STORED_EVERY = timedelta(hours=1), timedelta(days=1)
ROUND_SIZE = 2000  # Edits that one scheduled check asks about.
# Deletions are a small part of any wiki. Most edits gone means a wrong or damaged database.
SUSPICIOUS_COUNT = 5


@transaction.atomic
def erase(items: QuerySet[Item]) -> int:
    """The item stays, marked, so that no later import brings its text back."""
    doomed = list(items.filter(erased_at=None).values_list("pk", "wiki"))
    if not doomed:
        return 0
    wiki = Wiki.objects.get(pk=doomed[0][1])
    lock_wiki(wiki)
    for item_ids in batches(pk for pk, _wiki in doomed):
        ItemText.objects.filter(item__in=item_ids).delete()
        Page.objects.filter(item__in=item_ids).update(request=None)
        Message.objects.filter(item__in=item_ids).update(receiver="")
        Task.objects.filter(item__in=item_ids).update(state=Task.State.WITHDRAWN)
        _erase_quotations(item_ids)
        Item.objects.filter(pk__in=item_ids).update(
            erased_at=timezone.now(), features=None, features_version="", learned=None, prior=None
        )
    wholes = Part.objects.filter(edit__among=[pk for pk, _wiki in doomed])
    for whole_ids in batches(set(wholes.values_list("whole", flat=True)), parts.BATCH):
        _do_without_erased_parts(whole_ids)
    # Models and word lists that learned from it are made again.
    wiki.priors.update(words={})
    history.mark_changed(wiki)
    for campaign_id in wiki.campaigns.values_list("pk", flat=True):
        request_round(campaign_id)
    return len(doomed)


def _do_without_erased_parts(whole_ids: Collection[int]) -> None:
    ItemText.objects.filter(item__in=whole_ids).update(body=b"")  # A note may quote any of them.
    _erase_quotations(whole_ids)
    wholes = Item.objects.filter(pk__in=whole_ids)
    emptied = parts.measure_wholes(wholes.exclude(features=None))
    erase(wholes.filter(Q(pk__in=emptied) | ~Q(parts__edit__erased_at__isnull=True)))


def _erase_quotations(item_ids: Collection[int]) -> None:
    """Whatever came with the items' tasks, or was said of them, that may repeat their text."""
    tasks = Task.objects.filter(item__in=item_ids)
    Remark.objects.filter(task__in=tasks).delete()
    for rows in (tasks, OriginalTask.objects.filter(task__in=tasks)):
        imported = rows.filter(data__isnull=False).values_list("data", "pk")
        update_rows(rows.model, ["data"], [(_harmless(data), pk) for data, pk in imported])


def _harmless(data: object) -> dict[str, object]:
    if not isinstance(data, dict):
        return {}
    naming = ("id", "rev_ids") if "rev_ids" in data else ()
    return without_text(data) | {key: data[key] for key in naming if key in data}


def erase_hidden(wiki: Wiki, hidden: Mapping[int, bool]) -> int:
    """`hidden` says of each revision whether its text is. If so, the next edit's diff shows it."""
    erased = 0
    known = (
        HiddenRevision(wiki=wiki, rev_id=pk, is_text=is_text) for pk, is_text in hidden.items()
    )
    HiddenRevision.objects.bulk_create(known, ignore_conflicts=True, batch_size=500)
    if any(hidden.values()):
        merged = wiki.items.filter(edit__merged__isnull=False).values_list("pk", "edit__merged")
        erased += erase(
            Item.objects.filter(
                pk__among=[pk for pk, ids in merged if any(map(hidden.get, ids or ()))]
            )
        )
    for rev_ids in batches(hidden, 5000):
        texts = [rev_id for rev_id in rev_ids if hidden[rev_id]]
        erased += erase(
            wiki.items.filter(Q(edit__rev_id__in=rev_ids) | Q(edit__parent_id__in=texts))
        )
        erased += erase(wiki.items.filter(page__rev_id__in=rev_ids))
        erased += erase(wiki.items.filter(message__rev_id__in=rev_ids))
        quoting = ItemText.objects.filter(item__wiki=wiki, item__edit__reverted_by__in=rev_ids)
        quoting.update(revert_summary="")
    return erased


def due_for_checking(wiki: Wiki) -> list[int]:
    """Edits about to be shown come first, then those asked about longest ago."""
    now = timezone.now()
    from_revision = Q(item__page__rev_id__isnull=False) | Q(item__message__rev_id__isnull=False)
    texts = ItemText.objects.filter(Q(item__kind=Kind.EDIT) | from_revision, item__wiki=wiki)
    soon = texts.filter(pk__among=_queued(wiki)).exclude(checked_at__gt=now - QUEUED_EVERY)
    due: dict[int, None] = {}
    for each in (
        soon.order_by(F("checked_at").asc(nulls_first=True)),
        texts.filter(checked_at=None),  # Apart from the next, so that both are read by index.
        texts.filter(checked_at__lte=now - STORED_EVERY).order_by("checked_at"),
    ):
        if len(due) < ROUND_SIZE:
            due |= dict.fromkeys(each.values_list("pk", flat=True)[:ROUND_SIZE])
    return list(due)[:ROUND_SIZE]


def _queued(wiki: Wiki) -> list[int]:
    """The items that are ranked or leased, and their parts."""
    ranked = QueueEntry.objects.filter(round__campaign__wiki=wiki)
    leased = Assignment.objects.leased().filter(campaign__wiki=wiki)
    items = [pk for rows in (ranked, leased) for pk in rows.values_list("task__item", flat=True)]
    return [*items, *Part.objects.filter(whole__among=items).values_list("edit", flat=True)]


def check(
    wiki: Wiki, item_ids: Collection[int], *, force: bool = False, progress: Progress = silent
) -> int:
    """Ask the wiki about these items' revisions and parents. An error leaves all as it was."""
    hidden: dict[int, bool] = {}
    missing: set[int] = set()
    shown: list[int] = []  # The revision of each item that has one.
    with wikis.connect(wiki) as client, progress(Stage.CHECKING, len(item_ids)) as advance:
        for batch in batches(item_ids):
            edits = list(Edit.objects.filter(pk__in=batch))
            pages = Page.objects.filter(pk__in=batch).values_list("rev_id", flat=True)
            messages = Message.objects.filter(pk__in=batch).values_list("rev_id", flat=True)
            own = [*(edit.rev_id for edit in edits), *filter(None, [*pages, *messages])]
            found = queries.revisions_by_id(client, own)
            for edit in edits:  # A file may not have said, or not truly.
                revision = found.get(edit.rev_id)
                if revision and not edit.merged and revision.parent_id != edit.parent_id:
                    edit.parent_id = revision.parent_id
                    edit.save(update_fields=["parent_id"])
            related = ((e.rev_id, e.parent_id, e.reverted_by, *(e.merged or ())) for e in edits)
            asked = {rev_id for rev_ids in related for rev_id in rev_ids if rev_id}.union(own)
            found |= queries.revisions_by_id(client, asked.difference(own))
            hidden |= {pk: each.text_hidden for pk, each in found.items() if each.is_hidden}
            missing |= asked - found.keys()
            shown += own
            advance(len(batch))
    stored = ItemText.objects.filter(item__wiki=wiki)
    edits_missing = sum(rev_id in missing for rev_id in shown)
    if not force and edits_missing >= SUSPICIOUS_COUNT and edits_missing > len(shown) / 2:
        alert = _(
            "%(wiki)s no longer has %(missing)d of the %(asked)d edits asked about, so checks for "
            "hidden revisions are paused and nothing was erased. If they really were deleted, run "
            "winnow check_hidden with --force."
        ) % {"wiki": wiki.name, "missing": edits_missing, "asked": len(shown)}
        Wiki.objects.filter(pk=wiki.pk).update(alert=alert)
        raise Refusal(alert)
    erased = erase_hidden(wiki, hidden | dict.fromkeys(missing, True))
    for batch in batches(item_ids):
        stored.filter(pk__in=batch).update(checked_at=timezone.now())
    Wiki.objects.filter(pk=wiki.pk).update(alert="")
    return erased
