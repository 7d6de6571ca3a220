"""Earlier models' scores for the audit tasks, which make the learning curve."""

import msgspec
import numpy as np

from labeling.learning.training import Lesson
from labeling.models import Campaign, Checkpoint
from labeling.quality.frames import Frame
from learner import stopping
from learner.table import Array

EARLY_CHECKPOINTS = (20, 50)
MOST_KEPT, LATEST_KEPT = 64, 2 * stopping.STABLE_STEPS


def checkpoints_of(campaign: Campaign, lesson: Lesson) -> list[Checkpoint]:
    """In order. Their scores are read when they are wanted."""
    ours = campaign.checkpoints.filter(recipe=lesson.recipe.name)
    return _thinned(list(ours.defer("scores").order_by("labels")))


def is_due(lesson: Lesson, earlier: list[Checkpoint]) -> bool:
    return not earlier or _stage(lesson.tasks_trained_on) > _stage(earlier[-1].labels)


def take(
    campaign: Campaign,
    lesson: Lesson,
    frame: Frame,
    scores: dict[str, Array],
    earlier: list[Checkpoint],
) -> Checkpoint:
    """Its scores are kept, so that later audit labels can measure it too."""
    kappas = {}
    if (
        earlier
        and lesson.tasks_trained_on - earlier[-1].labels >= stopping.STEP / 2 < earlier[-1].labels
    ):
        for name, now in scores.items():
            before = scores_of(earlier[-1], name, frame)
            if (both := ~np.isnan(before)).any():
                weights = (frame.audits[name].stands_for * frame.audits[name].expansion)[both]
                kappas[name] = stopping.agreement(before[both], now[both], weights)
    packed = {name: each.astype("<f4").tobytes() for name, each in scores.items()}
    return campaign.checkpoints.create(
        recipe=lesson.recipe.name,
        labels=lesson.tasks_trained_on,
        kappas=kappas,
        scores=msgspec.msgpack.encode([frame.task_ids.astype("<i8").tobytes(), packed]),
    )


def scores_of(checkpoint: Checkpoint, question: str, frame: Frame) -> Array:
    """NaN for the tasks that it never scored."""
    packed_ids, packed = msgspec.msgpack.decode(checkpoint.scores)
    task_ids = np.frombuffer(packed_ids, "<i8")
    if question not in packed or not len(task_ids):
        return np.full(len(frame.task_ids), np.nan)
    at = np.searchsorted(task_ids, frame.task_ids) % len(task_ids)
    return np.where(
        task_ids[at] == frame.task_ids, np.frombuffer(packed[question], "<f4")[at], np.nan
    )


def _stage(labels: int) -> int:
    return labels // stopping.STEP + sum(labels >= early for early in EARLY_CHECKPOINTS)


def _thinned(checkpoints: list[Checkpoint]) -> list[Checkpoint]:
    """Deletes the older ones where they lie closest, so that the curve keeps its whole span."""
    kept = checkpoints.copy()
    while len(kept) > MOST_KEPT:
        older = range(1, len(kept) - LATEST_KEPT)
        del kept[min(older, key=lambda at: kept[at + 1].labels - kept[at - 1].labels)]
    Checkpoint.objects.filter(pk__in=[each.pk for each in {*checkpoints} - {*kept}]).delete()
    return kept
