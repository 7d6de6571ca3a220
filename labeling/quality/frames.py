"""A campaign's audit tasks, as the learner sees them."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

import numpy as np
from django.db.models import Count, F, Q

from labeling.judging import audit
from labeling.learning.training import VERDICT, Lesson, answers_to
from labeling.models import Campaign, Kind, Split
from labeling.models.tasks import PEOPLE, TaskQuerySet
from learner.estimators import safe_logit
from learner.evaluation import Audit, Evidence
from learner.table import Array, Table

MAX_UNLABELLED = 6000
NEW_ACCOUNT, NEW_EDITS = timedelta(days=30), 10
COLUMNS = (
    *("pool_probability", "item__edit__reverted_for_damage", "item__edit__logged_out"),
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
    population, tasks, count = _best_measured(campaign)
    step = ceil(count / MAX_UNLABELLED) or 1
    kept = tasks.alias(rest=F("pk") % step).filter(Q(rest=0) | Q(verdict_source__in=PEOPLE))
    details = (*COLUMNS, VERDICT, "draw_probability", "draw_weight")
    table, rows = lesson.reader.read(kept.values_list("pk", flat=True), *details)
    numbers = np.array([row[:6] for row in rows], float).reshape(-1, 6)
    task_ids, _pool, reverted, logged_out, account_age, editor_edits = numbers.T
    stands_for = np.array([audit.stands_for(row[1]) for row in rows])
    draw = audit.Draw.of(campaign)
    chance = np.array([draw.chance_of_label(*row[7:]) for row in rows])

    audits = {}
    judged = np.array([row[6] is not None for row in rows], bool)
    for target in campaign.form.questionnaire.targets:
        answers = answers_to(target, [row[6] for row in rows])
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
    return Frame(task_ids.astype(int), table, reverted, groups, audits, population)


def _best_measured(campaign: Campaign) -> tuple[str, TaskQuerySet, int]:
    """Samples and lists stand for different edits, so the one with most labels is taken."""
    samples = list(campaign.imports.filter(is_random_sample=True).values_list("pk", flat=True))
    listed, has_weight = Q(pool_probability=None), Q(draw_weight__isnull=False)
    populations = {
        "sample": ~listed,
        "random_list": listed & ~has_weight & Q(added_by__among=samples, draw_probability=1),
        "list": listed & has_weight,
    }
    judged = Q(vote_count__gt=0, verdict_source__in=PEOPLE)
    frame = _held_out(campaign)
    counts = frame.aggregate(
        **{name: Count("pk", filter=each) for name, each in populations.items()},
        **{f"{name}_judged": Count("pk", filter=x & judged) for name, x in populations.items()},
    )
    best = max(populations, key=lambda name: (counts[f"{name}_judged"], counts[name] > 0))
    return best, frame.filter(populations[best]), counts[best]


def _held_out(campaign: Campaign) -> TaskQuerySet:
    """A seed label trains on its newcomer, so that person's other rows measure nothing."""
    if campaign.kind != Kind.NEWCOMER:
        return audit.frame(campaign)
    seeds = campaign.tasks.filter(split=Split.TRAIN, item__in_audit_partition=True)
    people = list(seeds.values_list("item__newcomer__account", flat=True))
    return audit.frame(campaign).exclude(item__newcomer__account__among=people)
