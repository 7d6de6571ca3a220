"""Handing out tasks.

A volunteer holds a small hand of leases, so that their next tasks are already in the page. On
PostgreSQL a membership is locked before its assignments and an assignment before its task, and
other people's rows are skipped rather than waited for, so nothing here can deadlock.
"""

import random
from collections.abc import Callable
from datetime import datetime
from enum import Enum, auto
from operator import attrgetter

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from labeling.campaigns import complete_if_spent, count_labels
from labeling.models import Assignment, Campaign, Membership, Split, Task
from labeling.models.tasks import TaskQuerySet

HAND_SIZE = 6
REFILL_AT = 3
GOLD_SHARE, EARLY_GOLD_SHARE, EARLY_LABELS = 0.03, 0.15, 50

State = Assignment.State
# A way to choose up to so many of the given tasks, as unsaved assignments.
Picker = Callable[[Campaign, QuerySet[Task], int], list[Assignment]]


class Idle(Enum):
    """Why a volunteer's hand is empty."""

    NOT_OPEN = auto()
    EXCLUDED = auto()
    GOAL_REACHED = auto()
    EMPTY_POOL = auto()
    HELD_BY_OTHERS = auto()
    SEEN_ALL = auto()
    COMPLETE = auto()


def deal(member: Membership) -> list[int]:
    """The ids of the tasks that this person holds, in order, topped up if they run low."""
    campaign = member.campaign
    complete_if_spent(campaign)
    if campaign.status != Campaign.Status.OPEN or member.is_excluded:
        return []
    hand = _hand(member)
    renew_before = timezone.now() + settings.LEASE_TIME / 2
    if len(hand) > REFILL_AT and min(hand.values()) > renew_before:
        return list(hand)
    _release_expired(member)
    with transaction.atomic():
        lock_member(member)
        _leases(member).update(expires_at=timezone.now() + settings.LEASE_TIME)
        held = list(_hand(member))
        return held + _lease(member, min(HAND_SIZE - len(held), _unspent(member.campaign)))


def lock_member(member: Membership) -> None:
    """One person's tabs take turns."""
    members = Membership.objects.select_for_update(no_key=True)
    fresh = members.values_list("tasks_labelled", "is_excluded").get(pk=member.pk)
    member.tasks_labelled, member.is_excluded = fresh


def give_back_hand(member: Membership) -> None:
    _release(_leases(member))


def explain_idle(member: Membership) -> Idle:
    campaign = member.campaign
    if member.is_excluded:
        return Idle.EXCLUDED
    if campaign.status == Campaign.Status.COMPLETE:
        return Idle.GOAL_REACHED
    if campaign.status != Campaign.Status.OPEN:
        return Idle.NOT_OPEN
    if not campaign.tasks.exclude(state=Task.State.WAITING).exists():
        return Idle.EMPTY_POOL
    leases = campaign.assignments.leased()
    answered = Assignment.objects.settled().filter(task=OuterRef("task"), user=member.user_id)
    if leases.filter(~Exists(answered)).exists():
        return Idle.HELD_BY_OTHERS
    return Idle.SEEN_ALL if campaign.tasks.open().exists() or leases.exists() else Idle.COMPLETE


def _unspent(campaign: Campaign) -> int:
    """What the budget has left once every lease has become a label."""
    if not campaign.label_budget:
        return HAND_SIZE
    promised = count_labels(campaign) + campaign.assignments.leased().count()
    return max(0, campaign.label_budget - promised)


def _leases(member: Membership) -> QuerySet[Assignment]:
    mine = Assignment.objects.filter(user=member.user_id, campaign=member.campaign_id)
    return mine.filter(settled_at=None).leased()


def _hand(member: Membership) -> dict[int, datetime]:
    leases = _leases(member).filter(task__state=Task.State.READY).order_by("leased_at", "pk")
    return dict(leases.values_list("task", "expires_at"))


def _release_expired(member: Membership) -> None:
    """Done by whoever next needs work, so that leases expire with no worker running."""
    leases = member.campaign.assignments.leased()
    expired = leases.filter(expires_at__lt=timezone.now()).exclude(user=member.user_id)
    if expired.exists():
        _release(expired)


@transaction.atomic
def _release(leases: QuerySet[Assignment]) -> None:
    for lease in leases.select_related("task").select_for_update(skip_locked=True, no_key=True):
        Assignment.objects.filter(pk=lease.pk).update(state=State.EXPIRED)
        Task.objects.filter(pk=lease.task_id).update(vacancies=F("vacancies") + 1)


def _lease(member: Membership, count: int) -> list[int]:
    campaign = member.campaign
    mine = Assignment.objects.filter(task=OuterRef("pk"), user=member.user_id)
    unseen = Task.objects.filter(~Exists(mine.exclude(state=State.EXPIRED))).select_for_update(
        skip_locked=True, no_key=True, of=["self"]
    )
    # A reviewer can see the votes on a dispute, and so cannot judge it blind.
    available = unseen.open().exclude(is_disputed=True) if member.is_reviewer else unseen.open()
    audits = sum(random.random() < campaign.audit_share for _ in range(count))
    turns: list[tuple[Picker, int]] = [
        (_next_audit, audits),
        (_next_ranked, count),
        (_next_shuffled, count),
        (_next_audit, count),
    ]
    leases: list[Assignment] = []
    for pick, up_to in turns:
        if len(leases) < up_to:
            rest = available.exclude(pk__in=[lease.task_id for lease in leases])
            leases += pick(campaign, rest, up_to - len(leases))
    if not member.sees_verdicts:
        leases = _with_gold(member, unseen, leases)
    random.shuffle(leases)  # Or its place in the hand would give an audit or gold task away.

    now = timezone.now()
    for lease in leases:
        lease.campaign, lease.user_id = campaign, member.user_id
        lease.leased_at, lease.expires_at = now, now + settings.LEASE_TIME
    Assignment.objects.bulk_create(
        leases,
        update_conflicts=True,  # A task that expired unanswered may come round again.
        unique_fields=["task", "user"],
        update_fields=["state", "leased_at", "expires_at", "strategy", "round", "rank"],
    )
    task_ids = [lease.task_id for lease in sorted(leases, key=attrgetter("pk"))]
    Task.objects.filter(pk__in=task_ids).update(
        vacancies=F("vacancies") - 1, drawn_at=Coalesce("drawn_at", Value(now))
    )
    return task_ids


def _with_gold(
    member: Membership, unseen: TaskQuerySet, leases: list[Assignment]
) -> list[Assignment]:
    """Hidden gold takes the last places, and never comes alone, which would give it away."""
    share = EARLY_GOLD_SHARE if member.tasks_labelled < EARLY_LABELS else GOLD_SHARE
    if not (count := sum(random.random() < share for _ in leases[1:])):
        return leases
    hidden = unseen.filter(campaign=member.campaign_id).gold(Task.Gold.HIDDEN)
    gold = _in_stored_order(hidden, count, "gold")
    return leases[: len(leases) - len(gold)] + gold


def _next_ranked(campaign: Campaign, tasks: QuerySet[Task], count: int) -> list[Assignment]:
    # One statement reads the pointer and its ranking, so a switch cannot fall between them.
    current = Campaign.objects.filter(pk=campaign.pk).values("current_round")
    ranked = (
        tasks.filter(queue_entries__round=Subquery(current))
        .order_by("queue_entries__rank")
        .values_list(
            "pk", "queue_entries__rank", "queue_entries__round", "queue_entries__round__strategy"
        )
    )
    return [
        Assignment(task_id=pk, rank=rank, round_id=round_id, strategy=strategy)
        for pk, rank, round_id, strategy in ranked[:count]
    ]


def _next_shuffled(campaign: Campaign, tasks: QuerySet[Task], count: int) -> list[Assignment]:
    return _in_stored_order(tasks.filter(campaign=campaign, split=Split.TRAIN), count, "random")


def _next_audit(campaign: Campaign, tasks: QuerySet[Task], count: int) -> list[Assignment]:
    # One that is still being imported has no place in the draw yet.
    placed = tasks.filter(campaign=campaign, split=Split.AUDIT)
    placed = placed.exclude(draw_weight=None, draw_probability=None)
    return _in_stored_order(placed, count, "audit")


def _in_stored_order(tasks: QuerySet[Task], count: int, strategy: str) -> list[Assignment]:
    task_ids = tasks.order_by("position").values_list("pk", flat=True)
    return [Assignment(task_id=pk, strategy=strategy) for pk in task_ids[:count]]
