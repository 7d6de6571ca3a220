"""Labels on edits that people met on the wiki, and that nobody dealt to them."""

import random
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.campaigns import complete_if_spent
from labeling.errors import Refusal
from labeling.labels import save_label
from labeling.locks import lock_wiki
from labeling.models import Assignment, Campaign, Edit, Item, Kind, Membership, Split, Task, Wiki
from labeling.models.tasks import POSITION_BITS
from labeling.queue import lock_member
from learner.sampling import in_audit_partition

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
    """Adds it as a listed task if need be. `pools.add_tasks` would load the learner."""
    item = _item_of(campaign.wiki, rev_id)
    if known := campaign.tasks.filter(item=item).first():
        return known.pk
    report = campaign.imports.get_or_create(sources=SOURCES)[0]
    report.eligible = report.added = report.added + 1
    report.save(update_fields=["eligible", "added"])
    state = Task.State.READY if hasattr(item, "text") else Task.State.WAITING
    return campaign.tasks.create(
        item=item,
        added_by=report,
        split=Split.UNUSED if item.in_audit_partition else Split.TRAIN,
        state=Task.State.WITHDRAWN if item.erased_at else state,
        position=random.getrandbits(POSITION_BITS),
        lot=random.random() if item.in_audit_partition else None,
        vacancies=campaign.first_labels,
    ).pk


def _item_of(wiki: Wiki, rev_id: int) -> Item:
    item, is_new = wiki.items.get_or_create(
        kind=Kind.EDIT,
        key=str(rev_id),
        defaults={"in_audit_partition": in_audit_partition(wiki.name, rev_id)},
    )
    if is_new:
        Edit.objects.create(item=item, rev_id=rev_id)
    return item
