"""The audit draw: tasks picked by chance, to measure a model and never to train one.

Each audit task has a fixed random number and a weight, and they are served in order of number over
weight. A request only takes the next in line, and every task's chance follows from how far the line
has got. New weights, or new tasks, start a new line once the chances so far are written down.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from django.db import transaction
from django.db.models import BigIntegerField, F, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce, Greatest, Least

from labeling.models import Campaign, Split, Task
from labeling.models.tasks import PEOPLE, TaskQuerySet
from labeling.support.database import update_rows
from labeling.support.locks import lock_wiki
from learner.sampling import AUDIT_PARTITION_SHARE, draw_probability

KEY_SCALE = 2**40  # A key is stored as a whole number.
USUAL_DOUBT = 0.35  # A task's weight, for each edit that it stands for, until a model says more.


@dataclass(frozen=True)
class Draw:
    """How far a campaign's draw has got."""

    threshold: float
    answered_share: float  # Of the tasks drawn. The others were skipped, or are still out.

    @classmethod
    def of(cls, campaign: Campaign) -> "Draw":
        drawn = frame(campaign).exclude(drawn_at=None)
        answered = drawn.filter(verdict_source__in=PEOPLE).count()
        return cls(_threshold(campaign), answered / drawn.count() if answered else 1)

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


@transaction.atomic
def reweigh(campaign: Campaign, weights: Iterable[tuple[float, int]]) -> None:
    """Pairs of a weight and a task's id. They must owe nothing to audit labels."""
    _write_down_chances(campaign)
    update_rows(Task, ["draw_weight"], weights)
    undrawn = frame(campaign).exclude(draw_weight=None).filter(drawn_at=None)
    undrawn.update(position=_key(F("draw_weight")))


def _key(weight: Combinable) -> Cast:
    return Cast(F("lot") / weight * KEY_SCALE, BigIntegerField())


def _threshold(campaign: Campaign) -> float:
    line = campaign.tasks.open().filter(split=Split.AUDIT, drawn_at=None).exclude(draw_weight=None)
    key = line.order_by("position").values_list("position", flat=True).first()
    return inf if key is None else key / KEY_SCALE


def _write_down_chances(campaign: Campaign) -> None:
    """`learner.sampling.draw_probability`, for every task at once."""
    lock_wiki(campaign.wiki)
    reached = Least(F("draw_weight") * min(_threshold(campaign), 1e12), 1.0)
    placed = campaign.tasks.filter(split=Split.AUDIT).exclude(draw_weight=None)
    placed.update(draw_probability=Greatest(Coalesce("draw_probability", 0.0), reached))
