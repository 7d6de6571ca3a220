"""What a round learns: a model for each target, and the order in which to serve the pool."""

import random
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.db.models import BooleanField, F, QuerySet, Value

from labeling import intake
from labeling.kinds import kind_of
from labeling.learning import priors
from labeling.learning.strategies import load_plugins
from labeling.models import Campaign, Item, Recipe, RevertPrior, Split
from labeling.models.tasks import PEOPLE, POSITION_BITS, TaskQuerySet
from labeling.store.features import rebuild_stale, stored_features
from learner.acquisition import strategy_named
from learner.auditing import revert_evidence
from learner.features import FeatureSet
from learner.features.packing import Features
from learner.kinds import features_for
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
    prior: RevertPrior | None  # Only edits have one.
    features: Features  # As stored, which may be more than the recipe uses.
    labels: dict[str, Labels] = field(default_factory=dict)
    taught: dict[str, list[int]] = field(default_factory=dict)  # The tasks of those labels.
    revert_evidence: dict[str, tuple[float, float]] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    ranking: list[int] = field(default_factory=list)
    strategy: str = ""
    tasks_trained_on: int = 0

    @property
    def prior_id(self) -> int:
        return self.prior.pk if self.prior else 0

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
    lesson = _prepare(campaign, recipe or campaign.recipe)
    tasks = lesson.usable(campaign.tasks.filter(split=Split.TRAIN))
    used, hint = features_for(campaign.kind, lesson.recipe.families), kind_of(campaign).SUSPECT
    suspect = F(f"item__{hint}") if hint else Value(None, BooleanField())
    taught = tasks.labelled().filter(verdict_source__in=[*PEOPLE, *lesson.recipe.extra_sources])
    rows = list(
        taught.order_by("pk").values_list(*FEATURES, "verdict", "pool_probability", suspect, "pk")
    )
    _read_labels(campaign, lesson, used.narrow(lesson.table_of(rows)), rows)
    fresh = tasks.open().exclude(verdict_source__in=PEOPLE)
    # Every model scores every candidate, so a form with many options looks at fewer.
    size = 2 * SHORTLIST // max(2, len(lesson.labels))
    ordered = fresh.order_by("position").values_list(*FEATURES, "pk", suspect)
    candidates = _shortlist(ordered, size, seed)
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


def _prepare(campaign: Campaign, recipe: Recipe) -> Lesson:
    """With the pool's stored features and prior scores brought up to date."""
    intake.refresh(campaign)
    features, items = stored_features(campaign), Item.objects.filter(tasks__campaign=campaign)
    rebuild_stale(items, features, campaign.kind)
    if not isinstance(features, FeatureSet):
        return Lesson(recipe, None, features)
    prior = priors.current_prior(campaign.wiki, features)
    priors.score_stale(items, prior, features)
    return Lesson(recipe, prior, features)


def _read_labels(campaign: Campaign, lesson: Lesson, table: Table, rows: Rows) -> None:
    probabilities = np.array([row[3] for row in rows], float)
    reverted = np.minimum(np.array([row[4] for row in rows], float), 1)  # A newcomer's is a count.
    lesson.tasks_trained_on = len(rows)
    for target in campaign.form.questionnaire.targets:
        name, suggests = target.name, target.revert_suggests
        answers = np.array([target.answer_in(row[2]) for row in rows], float)
        sure = np.flatnonzero(~np.isnan(answers))
        lesson.labels[name] = Labels(table[sure], answers[sure] == 1, probabilities[sure], suggests)
        lesson.taught[name] = [rows[at][5] for at in sure]
        lesson.revert_evidence[name] = revert_evidence(
            reverted, answers, np.nan_to_num(1 / probabilities, nan=1), suggests
        )


def _shortlist(ordered: QuerySet[Any, Any], size: int, seed: int) -> Rows:
    """A stretch of the stored random order, so that a round's cost stops growing with the pool."""
    start = random.Random(seed).getrandbits(POSITION_BITS)
    rows = list(ordered.filter(position__gte=start)[:size])
    rows += ordered.filter(position__lt=start)[: size - len(rows)]
    return sorted(rows, key=lambda row: row[2])
