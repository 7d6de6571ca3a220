"""A campaign's audit tasks, as the learner sees them."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Any

import numpy as np
from django.db.models import F, Q

from labeling.judging import audit
from labeling.learning.training import FEATURES, Lesson
from labeling.models import Campaign, Task
from labeling.models.tasks import PEOPLE, TaskQuerySet
from labeling.support.batching import batches
from learner import auditing
from learner.estimators import safe_logit
from learner.evaluation import Audit, Evidence
from learner.table import Array, Table

MAX_UNLABELLED = 6000
NEW_ACCOUNT, NEW_EDITS = timedelta(days=30), 10
UNKNOWN_RATE = 0.1
COLUMNS = (
    *("pk", "pool_probability", "item__edit__reverted_for_damage", "item__edit__logged_out"),
    *("item__edit__account_age", "item__edit__editor_edits"),
)


@dataclass(frozen=True)
class Frame:
    task_ids: Array
    table: Table
    reverted: Array  # NaN where unknown.
    groups: dict[str, Array]  # Of editors.
    audits: dict[str, Audit]  # By question.
    population: str

    def evidence(self, question: str, *probabilities: Array) -> Evidence:
        hints = np.column_stack([*map(safe_logit, probabilities), self.reverted])
        return Evidence.of(self.audits[question], hints)


def load_frame(campaign: Campaign, lesson: Lesson) -> Frame:
    population, tasks = _best_measured(campaign)
    tasks = lesson.usable(tasks)
    step = ceil(tasks.count() / MAX_UNLABELLED) or 1
    kept = tasks.alias(rest=F("pk") % step).filter(Q(rest=0) | Q(verdict_source__in=PEOPLE))
    details = (*COLUMNS, "verdict", "draw_probability", "draw_weight")
    rows: list[tuple[Any, ...]] = list(kept.order_by("pk").values_list(*FEATURES, *details))
    numbers = np.array([row[2:8] for row in rows], float).reshape(-1, len(COLUMNS))
    task_ids, _pool, reverted, logged_out, account_age, editor_edits = numbers.T
    stands_for = np.array([audit.stands_for(row[3]) for row in rows])
    draw = audit.Draw.of(campaign)
    chance = np.array([draw.chance_of_label(*row[9:]) for row in rows])

    audits = {}
    judged = np.array([row[8] is not None for row in rows], bool)
    for target in campaign.form.questionnaire.targets:
        answers = np.array([target.answer_in(row[8]) for row in rows], float)
        # "Unsure" is one more way for a task to have no answer.
        sure_share = 1 - np.isnan(answers[judged]).mean() if judged.any() else 1
        expansion = np.where(task_ids % step == 0, step, 0)
        audits[target.name] = Audit(answers, stands_for, chance * sure_share, expansion)

    is_new = np.where(
        np.isnan(account_age), editor_edits < NEW_EDITS, account_age < NEW_ACCOUNT.total_seconds()
    )
    is_known = (logged_out == 0) & ~(np.isnan(account_age) & np.isnan(editor_edits))
    groups = {
        "logged_out": logged_out == 1,
        "new": is_known & is_new,
        "established": is_known & ~is_new,
    }
    return Frame(task_ids.astype(int), lesson.table_of(rows), reverted, groups, audits, population)


def steer_draw(campaign: Campaign, lesson: Lesson) -> None:
    """Weigh each audit task by the doubt about its first question, hindsight included."""
    targets = campaign.form.questionnaire.targets
    if not targets or targets[0].option:
        return  # Favouring one option's doubtful tasks would cost the others their precision.
    question = targets[0].name
    model = lesson.models.get(question)
    placed = lesson.usable(audit.frame(campaign)).exclude(draw_weight=None)
    weights: list[tuple[float, int]] = []
    for task_ids in batches(list(placed.values_list("pk", flat=True)), 5000):
        rows = list(Task.objects.filter(pk__among=task_ids).values_list(*FEATURES, *COLUMNS[:3]))
        probabilities = (
            model.probability(lesson.table_of(rows)) if model else np.array(UNKNOWN_RATE)
        )
        reverted = np.array([row[4] for row in rows], float)
        hindsight = auditing.with_hindsight(
            safe_logit(probabilities), reverted, lesson.revert_evidence[question]
        )
        found = auditing.draw_weights(hindsight, np.array([1 / (row[3] or 1) for row in rows]))
        weights += zip(found.tolist(), (row[2] for row in rows), strict=True)
    audit.reweigh(campaign, weights)


def _best_measured(campaign: Campaign) -> tuple[str, TaskQuerySet]:
    """Samples and lists stand for different edits, so the one with most labels is taken."""
    tasks = audit.frame(campaign)
    listed = tasks.filter(pool_probability=None)
    populations = {
        "sample": tasks.exclude(pool_probability=None),
        "random_list": listed.filter(
            added_by__is_random_sample=True, draw_probability=1, draw_weight=None
        ),
        "list": listed.exclude(draw_weight=None),
    }
    return max(populations.items(), key=lambda pair: (pair[1].judged().count(), pair[1].exists()))
