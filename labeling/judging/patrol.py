"""Labels on edits that people met on the wiki, and that nobody dealt to them."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.campaigns.counts import complete_if_spent
from labeling.errors import Refusal
from labeling.judging.labels import save_label
from labeling.judging.queue import lock_member
from labeling.models import Assignment, Campaign, Kind, Membership, Split, Task
from labeling.store.items import reserve_edits
from labeling.store.pools import add_tasks
from labeling.support.locks import lock_wiki

STRATEGY = "patrol"
SOURCES = [{"name": STRATEGY}]


def label_revision(
    member: Membership, rev_id: int, answers: Mapping[str, object], *, save_id: UUID | None = None
) -> None:
    """Neither returns nor refuses anything that depends on the revision's place in the pool."""
    campaign = member.campaign
    own = campaign.labels.filter(user=member.user_id, task__item__key=str(rev_id))
    if save_id and own.filter(save_id=save_id).exists():
        return  # A retry succeeds even if its first try spent the budget.
    _check_open(campaign)
    with transaction.atomic():
        lock_wiki(campaign.wiki)
        task_id = _task_of(campaign, rev_id)
        lock_member(member)
        if member.is_excluded:
            raise Refusal(_("Your labels are excluded from this campaign."))
        now = timezone.now()
        Assignment.objects.get_or_create(
            campaign=campaign,
            task_id=task_id,
            user_id=member.user_id,
            defaults={
                "state": Assignment.State.EXPIRED,  # It holds no vacancy until it is labelled.
                "strategy": STRATEGY,
                "leased_at": now,
                "expires_at": now,
            },
        )
        # Whatever its lot, this one was going to be labelled, so it stands for no others.
        Task.objects.filter(pk=task_id, split=Split.AUDIT).update(draw_probability=1)
        save_label(member, task_id, answers, save_id=save_id)


def _check_open(campaign: Campaign) -> None:
    if campaign.kind != Kind.EDIT:
        raise Refusal(_("This campaign is not about edits."))
    complete_if_spent(campaign)
    if campaign.status != Campaign.Status.OPEN:
        raise Refusal(_("This campaign is not open."))


def _task_of(campaign: Campaign, rev_id: int) -> int:
    """Adds it as a listed task if need be."""
    items = reserve_edits(campaign.wiki, {rev_id: None})
    tasks = campaign.tasks.filter(item=items[str(rev_id)].pk)
    if not tasks.exists():
        report = campaign.imports.get_or_create(sources=SOURCES)[0]
        report.eligible += 1
        report.save(update_fields=["eligible"])
        add_tasks(report, items)
        tasks.filter(split=Split.AUDIT).update(split=Split.UNUSED)
    return tasks.get().pk
