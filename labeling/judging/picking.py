"""Which tasks a person gets next. Each is read by index, and locked or else passed over."""

import random
from collections.abc import Callable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from labeling.models import Assignment, Campaign, Membership, Split, Task
from labeling.models.tasks import TaskQuerySet
from labeling.support.prepared import Slot, reading

GOLD_SHARE, EARLY_GOLD_SHARE, EARLY_LABELS = 0.03, 0.15, 50

# A way to choose up to so many tasks besides the given ones, as unsaved assignments.
Picker = Callable[[Membership, list[int], int], list[Assignment]]


def choose_tasks(member: Membership, count: int) -> list[Assignment]:
    audits = sum(random.random() < member.campaign.audit_share for _ in range(count))
    turns: list[tuple[Picker, int]] = [
        (_next_audit, audits),
        (_next_ranked, count),
        (_next_shuffled, count),
        (_next_audit, count),
    ]
    leases: list[Assignment] = []
    for pick, up_to in turns:
        if len(leases) < up_to:
            leases += pick(member, [lease.task_id for lease in leases], up_to - len(leases))
    if not member.sees_verdicts:
        leases = _with_gold(member, leases)
    random.shuffle(leases)  # Or its place in the hand would give an audit or gold task away.
    return leases


def _next_ranked(member: Membership, taken: list[int], count: int) -> list[Assignment]:
    rows = _ranked(
        member.campaign_id, member.user_id, taken, count=count, reviews=member.is_reviewer
    )
    return [
        Assignment(task_id=pk, rank=rank, round_id=round_id, strategy=strategy)
        for pk, rank, round_id, strategy in rows
    ]


def _next_shuffled(member: Membership, taken: list[int], count: int) -> list[Assignment]:
    return _next_in_line(member, taken, count, Split.TRAIN, "random")


def _next_audit(member: Membership, taken: list[int], count: int) -> list[Assignment]:
    return _next_in_line(member, taken, count, Split.AUDIT, "audit")


def _next_in_line(
    member: Membership, taken: list[int], count: int, split: str, strategy: str
) -> list[Assignment]:
    task_ids = _in_line(
        member.campaign_id,
        member.user_id,
        taken,
        count=count,
        reviews=member.is_reviewer,
        split=split,
    )
    return [Assignment(task_id=pk, strategy=strategy) for pk in task_ids]


def _with_gold(member: Membership, leases: list[Assignment]) -> list[Assignment]:
    """Hidden gold takes the last places, and never comes alone, which would give it away."""
    share = EARLY_GOLD_SHARE if member.tasks_labelled < EARLY_LABELS else GOLD_SHARE
    if not (count := sum(random.random() < share for _ in leases[1:])):
        return leases
    task_ids = _hidden_gold(member.campaign_id, member.user_id, count=count)
    gold = [Assignment(task_id=pk, strategy="gold") for pk in task_ids]
    return leases[: len(leases) - len(gold)] + gold


@reading
def _ranked(
    campaign: Slot, user: Slot, taken: Slot, *, count: int, reviews: bool
) -> QuerySet[Task, Any]:
    # One statement reads the pointer and its ranking, so a switch cannot fall between them.
    current = Campaign.objects.filter(pk=campaign).values("current_round")
    ranked = _available(user, taken, reviews).filter(queue_entries__round=Subquery(current))
    columns = (f"queue_entries__{name}" for name in ("rank", "round", "round__strategy"))
    return ranked.order_by("queue_entries__rank").values_list("pk", *columns)[:count]


@reading
def _in_line(
    campaign: Slot, user: Slot, taken: Slot, *, count: int, reviews: bool, split: str
) -> QuerySet[Task, int]:
    tasks = _available(user, taken, reviews).filter(campaign=campaign, split=split)
    if split == Split.AUDIT:  # One that is still being imported has no place in the draw yet.
        tasks = tasks.exclude(draw_weight=None, draw_probability=None)
    return tasks.order_by("position").values_list("pk", flat=True)[:count]


@reading
def _hidden_gold(campaign: Slot, user: Slot, *, count: int) -> QuerySet[Task, int]:
    hidden = _unseen(user).filter(campaign=campaign).gold(Task.Gold.HIDDEN)
    return hidden.order_by("position").values_list("pk", flat=True)[:count]


def _available(user: Slot, taken: Slot, reviews: bool) -> TaskQuerySet:
    """A reviewer can see the votes on a dispute, and so cannot judge it blind."""
    tasks = _unseen(user).open().exclude(pk__among=taken)
    return tasks.exclude(is_disputed=True) if reviews else tasks


def _unseen(user: Slot) -> TaskQuerySet:
    mine = Assignment.objects.filter(task=OuterRef("pk"), user=user)
    unseen = Task.objects.filter(~Exists(mine.exclude(state=Assignment.State.EXPIRED)))
    return unseen.select_for_update(skip_locked=True, no_key=True, of=["self"])
