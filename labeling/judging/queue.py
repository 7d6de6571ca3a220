"""Handing out tasks.

A volunteer holds a small hand of leases, so that their next tasks are already in the page. On
PostgreSQL a membership is locked before its assignments and an assignment before its task, and
other people's rows are skipped rather than waited for, so nothing here can deadlock.
"""

from datetime import datetime, timedelta
from enum import Enum, auto

from django.conf import settings
from django.db import transaction
from django.db.models import (
    Case,
    DateTimeField,
    Exists,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    When,
)
from django.db.models.functions import Coalesce
from django.utils import timezone

from labeling.campaigns.counts import complete_if_spent, count_labels
from labeling.judging.picking import choose_tasks
from labeling.models import Assignment, Campaign, Membership, Task
from labeling.models.tasks import PEOPLE
from labeling.support.prepared import Slot, Update, insertion, reading, updating, write

HAND_SIZE = 8
REFILL_AT = 3

State = Assignment.State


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
        if min(hand.values(), default=renew_before) <= renew_before:
            write(_renew(member.user_id, member.campaign_id, timezone.now() + settings.LEASE_TIME))
        held = list(_hand(member))
        return held + _lease(member, min(HAND_SIZE - len(held), _unspent(member.campaign)))


def lock_member(member: Membership) -> None:
    """One person's tabs take turns."""
    [(member.tasks_labelled, member.is_excluded)] = _locked_member(member.pk)


def give_back_hand(member: Membership) -> None:
    _release(_leases(member.user_id, member.campaign_id))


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


def _leases(user: int | Slot, campaign: int | Slot) -> QuerySet[Assignment]:
    return Assignment.objects.filter(user=user, campaign=campaign, settled_at=None).leased()


def _hand(member: Membership) -> dict[int, datetime]:
    return dict(_held(member.user_id, member.campaign_id))


@reading
def _held(user: Slot, campaign: Slot) -> QuerySet[Assignment, tuple[int, datetime]]:
    leases = _leases(user, campaign).filter(task__state=Task.State.READY)
    return leases.order_by("leased_at", "pk").values_list("task", "expires_at")


@updating
def _renew(user: Slot, campaign: Slot, until: Slot) -> Update:
    return _leases(user, campaign), {"expires_at": until}


@reading
def _locked_member(member: Slot) -> QuerySet[Membership, tuple[int, bool]]:
    members = Membership.objects.select_for_update(no_key=True).filter(pk=member)
    return members.values_list("tasks_labelled", "is_excluded")


def _release_expired(member: Membership) -> None:
    """Done by whoever next needs work, so that leases expire with no worker running."""
    now = timezone.now()
    if expired := _expired(member.campaign_id, member.user_id, now):
        _release(Assignment.objects.leased().filter(pk__among=expired, expires_at__lt=now))


@reading
def _expired(campaign: Slot, user: Slot, now: Slot) -> QuerySet[Assignment, int]:
    leases = Assignment.objects.leased().filter(campaign=campaign, expires_at__lt=now)
    return leases.exclude(user=user).values_list("pk", flat=True)


@transaction.atomic
def _release(leases: QuerySet[Assignment]) -> None:
    for lease in leases.select_related("task").select_for_update(skip_locked=True, no_key=True):
        Assignment.objects.filter(pk=lease.pk).update(state=State.EXPIRED)
        Task.objects.filter(pk=lease.task_id).update(vacancies=F("vacancies") + 1)


def _lease(member: Membership, count: int) -> list[int]:
    if not (leases := choose_tasks(member, count)):
        return []
    now = timezone.now()
    for place, lease in enumerate(leases):
        lease.campaign_id, lease.user_id = member.campaign_id, member.user_id
        lease.leased_at = now + timedelta(microseconds=place)  # Keeps the hand in this order.
        lease.expires_at = now + settings.LEASE_TIME
    # A task that expired unanswered may come round again.
    renewed = ("state", "leased_at", "expires_at", "strategy", "round_id", "rank")
    task_ids = [lease.task_id for lease in leases]
    write(
        insertion(leases, unique=("task_id", "user_id"), renewed=renewed),
        _fill_vacancies(task_ids, now, member.campaign.first_labels),
    )
    return task_ids


@updating
def _fill_vacancies(task_ids: Slot, now: Slot, first_labels: Slot) -> Update:
    """An untouched task learns only now how many labels it wants, which may have changed."""
    is_untouched = Q(drawn_at=None) & ~Q(verdict_source__in=PEOPLE)
    wanted = Case(
        When(is_untouched, then=first_labels), default=F("vacancies"), output_field=IntegerField()
    )
    drawn_at = Coalesce("drawn_at", now, output_field=DateTimeField())
    changes = {"vacancies": wanted - 1, "drawn_at": drawn_at}
    return Task.objects.filter(pk__among=task_ids), changes
