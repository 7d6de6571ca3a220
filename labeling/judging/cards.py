"""What people are shown of tasks, on a page or through the API."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from labeling.judging.reviews import practice_tasks
from labeling.kinds import KINDS, kind_of
from labeling.models import Campaign, Item, Membership, Task
from labeling.support.prepared import Slot, reading


def items_of(campaign: Campaign, task_ids: Iterable[int]) -> dict[int, Item]:
    """By task, ready to be shown, without any task that has been withdrawn."""
    task_ids = list(task_ids)
    items = _ready_items(task_ids, kind=campaign.kind) if task_ids else []
    return {item.task_id: item for item in items}


@reading
def _ready_items(task_ids: Slot, *, kind: str) -> QuerySet[Item]:
    items = Item.objects.filter(tasks__id__among=task_ids, tasks__state=Task.State.READY)
    return KINDS[kind].loaded(items.annotate(task_id=F("tasks")).defer("features", "learned"))


def item_shown_to(member: Membership, item_id: int) -> Item | None:
    """Reviewers see every task. Volunteers see those dealt to them, and the practice tasks."""
    campaign = member.campaign
    tasks = campaign.tasks.filter(item=item_id)
    if not member.is_reviewer:
        dealt = campaign.assignments.filter(user=member.user_id, task__item=item_id).values("task")
        tasks = tasks.filter(Q(pk__in=dealt) | Q(pk__in=practice_tasks(campaign).values("pk")))
    return next(iter(items_of(campaign, tasks.values_list("pk", flat=True)).values()), None)


def displays(campaign: Campaign, task_ids: list[int], *, in_full: bool) -> dict[int, object]:
    """In the order asked for."""
    kind, items = kind_of(campaign), items_of(campaign, task_ids)
    return {
        pk: kind.display(items[pk], campaign.wiki, in_full=in_full)
        for pk in task_ids
        if pk in items
    }
