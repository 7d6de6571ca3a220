"""What people are shown of tasks, on a page or through the API."""

from labeling.kinds import kind_of
from labeling.models import Campaign, Task


def displays(campaign: Campaign, task_ids: list[int], *, in_full: bool) -> dict[int, object]:
    """In the order asked for, without any task that has been withdrawn."""
    kind = kind_of(campaign)
    tasks = (
        Task.objects.filter(state=Task.State.READY)
        .select_related(*(f"item__{name}" for name in kind.RELATIONS))
        .defer("item__features", "item__learned")
        .in_bulk(task_ids)
    )
    return {
        pk: kind.display(tasks[pk].item, campaign.wiki, in_full=in_full)
        for pk in task_ids
        if pk in tasks
    }
