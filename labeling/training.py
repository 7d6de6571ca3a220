"""What a round learns: a model for each question, and the order in which to serve the pool."""

import random
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.db.models import QuerySet

from labeling import priors
from labeling.features import feature_set_of, rebuild_stale
from labeling.kinds import kind_of
from labeling.models import Campaign, Item, Recipe, RevertPrior, Split
from labeling.models.tasks import PEOPLE, POSITION_BITS, TaskQuerySet
from labeling.strategies import load_plugins
from learner.acquisition import strategy_named
from learner.auditing import revert_evidence
from learner.features import FeatureSet
from learner.loop import SHORTLIST, take_turn
from learner.model import Labels, Model
from learner.published import Published
from learner.table import Table

QUEUE_LENGTH = 500
FEATURES = ("item__features", "item__learned")

Rows = list[tuple[Any, ...]]


@dataclass
class Lesson:
    recipe: Recipe
    prior: RevertPrior
    features: FeatureSet  # As stored, which may be more than the recipe uses.
    labels: dict[str, Labels] = field(default_factory=dict)
    taught: dict[str, list[int]] = field(default_factory=dict)  # The tasks of those labels.
    revert_evidence: dict[str, tuple[float, float]] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    ranking: list[int] = field(default_factory=list)
    strategy: str = ""
    tasks_trained_on: int = 0

    @property
    def figures(self) -> dict[str, dict[str, int]]:
        return {
            name: {"yes": int(known.answers.sum()), "no": int((~known.answers).sum())}
            for name, known in self.labels.items()
        }

    def usable(self, tasks: TaskQuerySet) -> TaskQuerySet:
        return tasks.filter(item__features_version=self.features.version, item__prior=self.prior)

    def table_of(self, rows: Rows) -> Table:
        """From rows that start with `FEATURES`. A model takes from it the columns that it knows."""
        return priors.table_of(rows, self.prior, self.features)

    def published(self) -> Published:
        return Published(self.features, priors.load(self.prior), self.models)


def learn(
    campaign: Campaign, *, seed: int, recipe: Recipe | None = None, ranks: bool = True
) -> Lesson:
    features = feature_set_of(campaign.wiki)
    lesson = Lesson(
        recipe or campaign.recipe, priors.current_prior(campaign.wiki, features), features
    )
    items = Item.objects.filter(tasks__campaign=campaign)
    rebuild_stale(items, features)
    priors.score_stale(items, lesson.prior, features)

    tasks = lesson.usable(campaign.tasks.filter(split=Split.TRAIN))
    used, suspect = FeatureSet(lesson.recipe.families), f"item__{kind_of(campaign).SUSPECT}"
    taught = tasks.labelled().filter(verdict_source__in=[*PEOPLE, *lesson.recipe.extra_sources])
    rows = list(
        taught.order_by("pk").values_list(*FEATURES, "verdict", "pool_probability", suspect, "pk")
    )
    _read_labels(campaign, lesson, used.narrow(lesson.table_of(rows)), rows)
    fresh = tasks.open().exclude(verdict_source__in=PEOPLE)
    candidates = _shortlist(fresh.order_by("position").values_list(*FEATURES, "pk", suspect), seed)
    turn = take_turn(
        lesson.labels,
        used.narrow(lesson.table_of(candidates)),
        strategy=strategy_named(campaign.strategy, load_plugins()),
        count=QUEUE_LENGTH if ranks else 0,
        seed=seed,
        kind=lesson.recipe.model,
        suspect=np.array([row[3] for row in candidates], dtype=bool),
    )
    # Tasks that wait for a second opinion come first, or verdicts would never be completed.
    started = list(tasks.open().judged().values_list("pk", flat=True)[:QUEUE_LENGTH])
    lesson.ranking = started + [candidates[row][2] for row in turn.order]
    lesson.models, lesson.strategy = turn.models, turn.stand_in or campaign.strategy
    return lesson


def _read_labels(campaign: Campaign, lesson: Lesson, table: Table, rows: Rows) -> None:
    probabilities = np.array([row[3] for row in rows], float)
    reverted = np.array([row[4] for row in rows], float)
    lesson.tasks_trained_on = len(rows)
    for question in campaign.form.questionnaire.questions:
        name, suggests = question.name, question.revert_suggests
        answers = np.array([row[2].get(name) for row in rows], float)
        sure = np.flatnonzero(~np.isnan(answers))
        lesson.labels[name] = Labels(table[sure], answers[sure] == 1, probabilities[sure], suggests)
        lesson.taught[name] = [rows[at][5] for at in sure]
        lesson.revert_evidence[name] = revert_evidence(
            reverted, answers, np.nan_to_num(1 / probabilities, nan=1), suggests
        )


def _shortlist(ordered: QuerySet[Any, Any], seed: int) -> Rows:
    """A stretch of the stored random order, so that a round's cost stops growing with the pool."""
    start = random.Random(seed).getrandbits(POSITION_BITS)
    rows = list(ordered.filter(position__gte=start)[:SHORTLIST])
    rows += ordered.filter(position__lt=start)[: SHORTLIST - len(rows)]
    return sorted(rows, key=lambda row: row[2])
