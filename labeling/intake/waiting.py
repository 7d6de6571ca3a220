"""Working through the tasks that wait for their text, whatever their kind."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache

from labeling.models import Campaign, Item, Kind, Task
from labeling.sources.api.client import Client
from labeling.sources.entries import Exclusion
from labeling.store import history, pools, wikis
from labeling.support.progress import Progress, Stage

Connect = Callable[[], Client]  # The wiki is asked nothing until this is called.
# Stores the items' text. Tells, for each, why it has none, or else None.
Fetcher = Callable[[list[Item], Connect], Iterable[Exclusion | None]]


def fetch_in_batches(
    campaign: Campaign, fetch: Fetcher, size: int, progress: Progress, related: str = "item"
) -> Counter[Exclusion | None]:
    """A task that still waits after its turn is withdrawn."""
    counts, waiting = Counter[Exclusion | None](), campaign.tasks.filter(state=Task.State.WAITING)
    # In the stored random order, so that what has arrived is always a fair sample.
    in_order = waiting.order_by("position").select_related(related)
    with ExitStack() as stack, progress(Stage.FETCHING, waiting.count()) as advance:
        connect = cache(lambda: stack.enter_context(wikis.connect(campaign.wiki)))
        while tasks := list(in_order[:size]):
            counts.update(fetch([task.item for task in tasks], connect))
            waiting.filter(pk__in=[task.pk for task in tasks]).update(state=Task.State.WITHDRAWN)
            advance(len(tasks))
    if campaign.kind == Kind.EDIT:  # A stub dump's edits are history too.
        history.mark_changed(campaign.wiki)
    pools.offer_new_tasks(campaign)
    return counts
