"""What the model goes by, and the latest edits that it suspects."""

import numpy as np

from labeling.learning.training import Lesson
from labeling.models import Campaign, Checkpoint, Edit, Item, Kind
from labeling.quality.reports import Insight, Suspect
from labeling.store.features import rebuild_stale
from learner import reasons

LATEST, SUSPECTS, WEIGHED = 500, 25, 80
LEAST_PROBABILITY, LEAST_REASON = 0.3, 0.3  # The second is in log odds.


def find_insight(
    campaign: Campaign, lesson: Lesson, checkpoint: Checkpoint, previous: Insight | None
) -> Insight | None:
    question = next(iter(campaign.form.questionnaire.targets), None)
    if campaign.kind != Kind.EDIT or not question or question.name not in lesson.models:
        return None
    stamp = f"{checkpoint.pk}/{lesson.prior_id}/{campaign.imports.count()}"
    if previous and previous.stamp == stamp:
        return previous
    pooled = Edit.objects.filter(item__tasks__campaign=campaign, item__features__isnull=False)
    newest = pooled.order_by("-rev_id").values_list("pk", flat=True)
    items = Item.objects.filter(pk__in=list(newest[:LATEST])).exclude(features=None)
    rebuild_stale(items, lesson.reader.features)
    rows = list(items.order_by("-edit__rev_id").values_list("features", "pk"))
    if not rows:
        return None

    published, table = (
        lesson.published(),
        lesson.reader.features.table(row[0] or b"" for row in rows),
    )
    sign = -1 if question.revert_suggests is False else 1
    yes = published.probabilities(table)[question.name]
    damage = yes if sign > 0 else 1 - yes
    ordinary = table[np.flatnonzero(damage <= np.median(damage))]
    flagged = np.flatnonzero(damage >= LEAST_PROBABILITY)[:SUSPECTS]
    sample = np.random.default_rng(0).permutation(len(table))[:WEIGHED]
    losses = reasons.contributions(
        published, question.name, table[np.r_[flagged, sample]], ordinary
    )

    suspects = []
    for place, row in enumerate(flagged):
        strengths = {aspect: sign * loss[place] for aspect, loss in losses.items()}
        strongest = sorted(strengths, key=lambda aspect: -strengths[aspect])[:3]
        why = [aspect for aspect in strongest if strengths[aspect] >= LEAST_REASON] or strongest[:1]
        suspects.append(Suspect(rows[row][1], float(damage[row]), why))
    weights = {
        aspect: float(np.abs(loss[len(flagged) :]).mean()) for aspect, loss in losses.items()
    }
    total = sum(weights.values()) or 1
    return Insight(stamp, {aspect: weight / total for aspect, weight in weights.items()}, suspects)
