"""Weighing each audit task by the doubt about its first question, hindsight included."""

from collections.abc import Iterator

import numpy as np

from labeling.judging import audit
from labeling.learning import sizes
from labeling.learning.schedule import request_chore
from labeling.learning.training import Lesson
from labeling.models import Campaign, Chore
from labeling.support.batching import batches
from learner import auditing
from learner.estimators import safe_logit
from learner.threads import one_thread

UNKNOWN_RATE = 0.1


def keep_steered(campaign: Campaign, lesson: Lesson, *, is_checkpoint: bool) -> None:
    """Any weights give unbiased figures, so a large pool's wait until the labels have doubled."""
    if sizes.has_large_pool(campaign):
        stamp = f"{lesson.tasks_trained_on.bit_length()}/{lesson.prior_id}/{lesson.recipe.name}"
        request_chore(campaign, Chore.Kind.STEERING, stamp)
    elif is_checkpoint or campaign.steered_by != lesson.prior_id:
        steer_draw(campaign, lesson)


@one_thread
def steer_draw(campaign: Campaign, lesson: Lesson) -> None:
    targets = campaign.form.questionnaire.targets
    # Favouring one option's doubtful tasks would cost the others their precision.
    if targets and not targets[0].option:
        audit.reweigh(campaign, list(_weights(campaign, lesson, targets[0].name)))
    Campaign.objects.filter(pk=campaign.pk).update(steered_by=lesson.prior_id)


def _weights(campaign: Campaign, lesson: Lesson, question: str) -> Iterator[tuple[float, int]]:
    model = lesson.models.get(question)
    placed = audit.frame(campaign).exclude(draw_weight=None).values_list("pk", flat=True)
    columns = ("pool_probability", "item__edit__reverted_for_damage")
    for task_ids in batches(sorted(placed), 5000):
        table, rows = lesson.reader.read(task_ids, *columns, caches=False)
        probabilities = model.probability(table) if model else np.array(UNKNOWN_RATE)
        reverted = np.array([row[2] for row in rows], float)
        hindsight = auditing.with_hindsight(
            safe_logit(probabilities), reverted, lesson.revert_evidence[question]
        )
        found = auditing.draw_weights(hindsight, np.array([1 / (row[1] or 1) for row in rows]))
        yield from zip(found.tolist(), (row[0] for row in rows), strict=True)
