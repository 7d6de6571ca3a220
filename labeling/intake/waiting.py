"""Working through the tasks that wait for their text, whatever their kind."""

from collections import Counter
from collections.abc import Callable, Iterable

from django.db.models import QuerySet

from labeling.models import Campaign, Item, Task
from labeling.sources.entries import Exclusion
from labeling.support.progress import Progress, Stage

# Stores the items' text. Tells, for each, why it has none, or else None.
Fetcher = Callable[[list[Item]], Iterable[Exclusion | None]]


def waiting_in(campaign: Campaign) -> QuerySet[Task]:
    return campaign.tasks.filter(state=Task.State.WAITING)


def fetch_in_batches(
    waiting: QuerySet[Task], fetch: Fetcher, size: int, progress: Progress
) -> Counter[Exclusion | None]:
    """A task that still waits after its turn is withdrawn."""
    counts = Counter[Exclusion | None]()
    # In the stored random order, so that what has arrived is always a fair sample.
    in_order = waiting.order_by("position").select_related("item")
    with progress(Stage.FETCHING, waiting.count()) as advance:
        while tasks := list(in_order[:size]):
            counts.update(fetch([task.item for task in tasks]))
            waiting.filter(pk__in=[task.pk for task in tasks]).update(state=Task.State.WITHDRAWN)
            advance(len(tasks))
    return counts
