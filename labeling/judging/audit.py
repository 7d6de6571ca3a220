"""The audit draw: tasks picked by chance, to measure a model and never to train one.

Each audit task has a fixed random number and a weight, and they are served in order of number over
weight. A request only takes the next in line, and every task's chance follows from how far the line
has got. New weights, or new tasks, start a new line once the chances so far are written down.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import inf

from django.db import transaction
from django.db.models import BigIntegerField, Count, F, Q, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce, Least

from labeling.models import Campaign, Split, Task
from labeling.models.tasks import PEOPLE, TaskQuerySet
from labeling.support.batching import batches
from labeling.support.database import update_rows
from labeling.support.locks import lock_wiki, turn_to_write
from learner.sampling import AUDIT_PARTITION_SHARE, draw_probability

KEY_SCALE = 2**40  # A key is stored as a whole number.
LOCKED_AT_ONCE = 250
USUAL_DOUBT = 0.35  # A task's weight, for each edit that it stands for, until a model says more.


@dataclass(frozen=True)
class Draw:
    """How far a campaign's draw has got."""

    threshold: float
    answered_share: float  # Of the tasks drawn. The others were skipped, or are still out.

    @classmethod
    def of(cls, campaign: Campaign) -> "Draw":
        drawn = frame(campaign).exclude(drawn_at=None)
        counts = dict(drawn.values_list("verdict_source").annotate(count=Count("*")))
        answered = sum(counts.get(source, 0) for source in PEOPLE)
        return cls(_threshold(campaign), answered / sum(counts.values()) if answered else 1)

    def probability(self, earlier: float | None, weight: float | None) -> float:
        return draw_probability(earlier or 0, weight, self.threshold) if weight else earlier or 0

    def chance_of_label(self, earlier: float | None, weight: float | None) -> float:
        """A random sample's labels came with it, so they have no weight and need no answer."""
        return self.probability(earlier, weight) * (self.answered_share if weight else 1)


def stands_for(pool_probability: float | None) -> float:
    return 1 / ((pool_probability or 1) * AUDIT_PARTITION_SHARE)


def frame(campaign: Campaign) -> TaskQuerySet:
    """Withdrawn tasks are no longer part of what is measured."""
    return campaign.tasks.filter(split=Split.AUDIT, state=Task.State.READY)


@transaction.atomic
def place_new_tasks(campaign: Campaign) -> None:
    """To be run whenever audit tasks join the pool, or get their text."""
    new = frame(campaign).filter(draw_weight=None, draw_probability=None)
    if new.exists():
        _write_down_chances(campaign)
        weight = Value(USUAL_DOUBT) / Coalesce("pool_probability", 1.0)
        new.update(draw_weight=weight, position=_key(weight))


def reweigh(campaign: Campaign, weights: Iterable[tuple[float, int]]) -> None:
    """Pairs of a weight and a task's id. They must owe nothing to audit labels.

    A few tasks are locked at a time, and the draw goes on between them. Each batch may set the
    line back, so the furthest that it got under a task's old weight, and under its new one, are
    both written down.
    """
    parts = [{pk: weight for weight, pk in batch} for batch in batches(weights, LOCKED_AT_ONCE)]
    looks = _looks_at_line(campaign)
    furthest = next(looks)
    # First of all, so that figures and exports are right meanwhile.
    placed = campaign.tasks.filter(split=Split.AUDIT).values_list("pk", flat=True)
    for task_ids in batches(sorted(placed), LOCKED_AT_ONCE):
        _write_down_part(campaign, task_ids, furthest)
    reached = []
    for part in parts:
        with turn_to_write(campaign.wiki):
            reached.append(next(looks))
            tasks = Task.objects.filter(pk__among=list(part), draw_weight__isnull=False)
            _write_down(tasks, furthest := max(furthest, reached[-1]))
            _set_weights(tasks, part)
    furthest = 0
    for part, before in zip(reversed(parts), reversed(reached), strict=True):
        if furthest:
            _write_down_part(campaign, part, furthest)
        furthest = max(furthest, before)


def _looks_at_line(campaign: Campaign) -> Iterator[float]:
    """The threshold, and from then on zero unless a task was drawn since the last look."""
    drawn = frame(campaign).filter(drawn_at__isnull=False).order_by("-drawn_at")
    seen: object = ()
    while True:
        latest = drawn.values_list("drawn_at").first()
        yield 0 if latest == seen else _threshold(campaign)
        seen = latest


def _set_weights(tasks: TaskQuerySet, weights: Mapping[int, float]) -> None:
    rows = tasks.select_for_update(no_key=True).values_list("pk", "lot", "drawn_at", "position")
    changes = (
        (weights[pk], position if drawn_at else round((lot or 0) / weights[pk] * KEY_SCALE), pk)
        for pk, lot, drawn_at, position in rows
    )
    update_rows(Task, ["draw_weight", "position"], changes)


def _key(weight: Combinable) -> Cast:
    return Cast(F("lot") / weight * KEY_SCALE, BigIntegerField())


def _threshold(campaign: Campaign) -> float:
    line = campaign.tasks.open().filter(split=Split.AUDIT, drawn_at=None).exclude(draw_weight=None)
    key = line.order_by("position").values_list("position", flat=True).first()
    return inf if key is None else key / KEY_SCALE


def _write_down_chances(campaign: Campaign) -> None:
    """Those of tasks that people hold come last, so that a label waits least for the commit."""
    lock_wiki(campaign.wiki)
    threshold, tasks = _threshold(campaign), campaign.tasks.filter(split=Split.AUDIT)
    held = list(campaign.assignments.leased().values_list("task", flat=True))
    _write_down(tasks.exclude(pk__among=held), threshold)
    _write_down(tasks.filter(pk__among=held), threshold)


def _write_down_part(campaign: Campaign, task_ids: Iterable[int], threshold: float) -> None:
    with turn_to_write(campaign.wiki):
        _write_down(Task.objects.filter(pk__among=list(task_ids)), threshold)


def _write_down(tasks: TaskQuerySet, threshold: float) -> None:
    """`learner.sampling.draw_probability`, for the tasks whose chance it raises."""
    reached = Least(F("draw_weight") * min(threshold, 1e12), 1.0)
    rising = Q(draw_probability=None) | Q(draw_probability__lt=reached)
    tasks.filter(rising, draw_weight__isnull=False).update(draw_probability=reached)
