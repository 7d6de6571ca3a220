"""What a wiki has hidden or deleted is erased here too. Its labels stay."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling import history, wikis
from labeling.batching import batches
from labeling.database import update_rows
from labeling.errors import Refusal
from labeling.locks import lock_wiki
from labeling.models import (
    Assignment,
    Edit,
    HiddenRevision,
    Item,
    ItemText,
    QueueEntry,
    Remark,
    Task,
    Wiki,
)
from labeling.pools import without_text
from labeling.progress import Progress, Stage, silent
from labeling.schedule import request_round
from labeling.sources.api import queries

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
        tasks = Task.objects.filter(item__in=item_ids)
        tasks.update(state=Task.State.WITHDRAWN)
        Remark.objects.filter(task__in=tasks).delete()  # They may quote it.
        imported = tasks.filter(data__isnull=False).values_list("data", "pk")
        update_rows(Task, ["data"], [(without_text(data), pk) for data, pk in imported])
        Item.objects.filter(pk__in=item_ids).update(
            erased_at=timezone.now(), features=None, features_version="", learned=None, prior=None
        )
    # Models and word lists that learned from it are made again.
    wiki.priors.update(words={})
    history.mark_changed(wiki)
    for campaign_id in wiki.campaigns.values_list("pk", flat=True):
        request_round(campaign_id)
    return len(doomed)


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
        quoting = ItemText.objects.filter(item__wiki=wiki, item__edit__reverted_by__in=rev_ids)
        quoting.update(revert_summary="")
    return erased


def due_for_checking(wiki: Wiki) -> list[int]:
    """Edits about to be shown come first, then those asked about longest ago."""
    now = timezone.now()
    texts = ItemText.objects.filter(item__wiki=wiki).order_by(F("checked_at").asc(nulls_first=True))
    queued = Q(item__in=QueueEntry.objects.values("task__item"))
    queued |= Q(item__in=Assignment.objects.leased().values("task__item"))
    soon = texts.filter(queued).exclude(checked_at__gt=now - QUEUED_EVERY)
    rest = texts.exclude(checked_at__gt=now - STORED_EVERY)
    item_ids = (pk for due in (soon, rest) for pk in due.values_list("pk", flat=True)[:ROUND_SIZE])
    return list(dict.fromkeys(item_ids))[:ROUND_SIZE]


def check(
    wiki: Wiki,
    item_ids: Collection[int],
    *,
    address: str = "",
    force: bool = False,
    progress: Progress = silent,
) -> int:
    """Ask the wiki about these edits and their parents. Any error leaves everything as it was."""
    hidden: dict[int, bool] = {}
    missing: set[int] = set()
    edits_missing = 0
    with wikis.connect(wiki, address) as client, progress(Stage.CHECKING, len(item_ids)) as advance:
        for batch in batches(item_ids):
            edits = list(Edit.objects.filter(pk__in=batch))
            found = queries.revisions_by_id(client, (edit.rev_id for edit in edits))
            for edit in edits:  # A file may not have said, or not truly.
                revision = found.get(edit.rev_id)
                if revision and not edit.merged and revision.parent_id != edit.parent_id:
                    edit.parent_id = revision.parent_id
                    edit.save(update_fields=["parent_id"])
            related = ((e.rev_id, e.parent_id, e.reverted_by, *(e.merged or ())) for e in edits)
            asked = {rev_id for rev_ids in related for rev_id in rev_ids if rev_id}
            found |= queries.revisions_by_id(client, asked - {edit.rev_id for edit in edits})
            hidden |= {pk: each.text_hidden for pk, each in found.items() if each.is_hidden}
            missing |= asked - found.keys()
            edits_missing += sum(edit.rev_id not in found for edit in edits)
            advance(len(batch))
    stored = ItemText.objects.filter(item__wiki=wiki)
    if not force and edits_missing >= SUSPICIOUS_COUNT and edits_missing > len(item_ids) / 2:
        alert = _(
            "%(wiki)s no longer has %(missing)d of the %(asked)d edits asked about, so checks for "
            "hidden revisions are paused and nothing was erased. If they really were deleted, run "
            "winnow check_hidden with --force."
        ) % {"wiki": wiki.name, "missing": edits_missing, "asked": len(item_ids)}
        Wiki.objects.filter(pk=wiki.pk).update(alert=alert)
        raise Refusal(alert)
    erased = erase_hidden(wiki, hidden | dict.fromkeys(missing, True))
    for batch in batches(item_ids):
        stored.filter(pk__in=batch).update(checked_at=timezone.now())
    Wiki.objects.filter(pk=wiki.pk).update(alert="")
    return erased
