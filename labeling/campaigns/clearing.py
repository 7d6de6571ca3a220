"""Deleting what an emptied or deleted draft held. Each step is short, and may be taken twice."""

from django.db.models import F, QuerySet
from django.utils import timezone

from labeling.campaigns.drafts import newcomers_scored_by
from labeling.learning.schedule import request_round
from labeling.models import (
    Assessment,
    BetaFit,
    Campaign,
    ColdStart,
    Item,
    Kind,
    Round,
    Task,
    Wiki,
)
from labeling.support.database import delete_rows
from labeling.support.locks import ROWS_PER_TURN, turn_to_write

LOST_SCORER = "lost"  # A stamp that no scorer has.


def clear(campaign: Campaign) -> None:
    """Its chore goes last of all, so the sweep starts this again until it is through."""
    if _is_being_written(campaign):
        return
    for rows in (campaign.tasks.order_by("item"), _own_newcomers(campaign)):
        while _delete_some_if_due(campaign, rows):
            pass
    is_deleted = campaign.status == Campaign.Status.DELETED
    while is_deleted and _delete_some_items(campaign):
        pass
    with turn_to_write(campaign.wiki):
        if _is_still_due(campaign):
            _outdate_scores(campaign)
            (_delete if is_deleted else _reopen)(campaign)


def _is_being_written(campaign: Campaign) -> bool:
    """No import or round can start any more, but one may not have stopped yet."""
    now, rounds = timezone.now(), campaign.rounds.filter(status=Round.Status.RUNNING)
    return any(work.filter(locked_until__gt=now).exists() for work in (campaign.jobs, rounds))


def _is_still_due(campaign: Campaign) -> bool:
    """A worker that lost its lock to another must not touch the pool that follows this one."""
    return Campaign.objects.clearing().filter(pk=campaign.pk, status=campaign.status).exists()


def _own_newcomers(campaign: Campaign) -> QuerySet[Item]:
    """No campaign shares these, and the next import would add its edits to theirs."""
    newcomers = campaign.wiki.items.filter(kind=Kind.NEWCOMER, erased_at=None)
    return newcomers.filter(key__startswith=f"{campaign.pk}:").order_by("key")


def _delete_some_if_due(campaign: Campaign, rows: QuerySet[Task] | QuerySet[Item]) -> int:
    with turn_to_write(campaign.wiki):
        return _delete_some(rows) if _is_still_due(campaign) else 0


def _delete_some_items(campaign: Campaign) -> int:
    """Edits go last, since other items are made of them."""
    wiki = campaign.wiki
    with turn_to_write(wiki):
        if not _takes_its_wiki(campaign):
            return 0
        # For a campaign that starts on the wiki meanwhile, and keeps what is left.
        Wiki.objects.filter(pk=wiki.pk).update(history_version=F("history_version") + 1)
        kinds = sorted(Kind.values, key=lambda kind: kind == Kind.EDIT)
        counts = (_delete_some(wiki.items.filter(kind=kind).order_by("key")) for kind in kinds)
        return next(filter(None, counts), 0)


def _delete_some(rows: QuerySet[Task] | QuerySet[Item]) -> int:
    """The rows are in the order of an index, so that finding the next ones takes no search."""
    keys = list(rows.values_list("pk", flat=True)[:ROWS_PER_TURN])
    return delete_rows(rows.model, keys) if keys else 0


def _takes_its_wiki(campaign: Campaign) -> bool:
    """A wiki that has hidden revisions stays, so that no later import can bring them in."""
    wiki = campaign.wiki
    return not (wiki.campaigns.exclude(pk=campaign.pk).exists() or wiki.hidden_revisions.exists())


def _outdate_scores(campaign: Campaign) -> None:
    """Those that its model gave newcomers. Its next model could bear the same stamp."""
    if newcomers_scored_by(campaign).update(scored_by=LOST_SCORER):
        for each in campaign.wiki.campaigns.usable().filter(kind=Kind.NEWCOMER):
            request_round(each.pk)


def _delete(campaign: Campaign) -> None:
    takes_its_wiki = _takes_its_wiki(campaign)
    Campaign.objects.filter(pk=campaign.pk).delete()
    campaign.form.delete()
    if takes_its_wiki:
        Wiki.objects.filter(pk=campaign.wiki_id).delete()


def _reopen(campaign: Campaign) -> None:
    for model in (Assessment, BetaFit, ColdStart):
        model.objects.filter(campaign=campaign).delete()
    for rows in (
        *(campaign.jobs, campaign.imports, campaign.rounds, campaign.checkpoints),
        *(campaign.comparisons, campaign.challengers, campaign.summaries, campaign.chores),
    ):
        rows.all().delete()
    campaign.memberships.update(tasks_labelled=0)
    Campaign.objects.filter(pk=campaign.pk).update(
        status=Campaign.Status.DRAFT, steered_by=None, round_due_at=None
    )
