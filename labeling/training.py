"""What a round learns: a model for each question, and the order in which to serve the pool."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np

from labeling import priors
from labeling.features import feature_set_of, rebuild_stale
from labeling.kinds import kind_of
from labeling.models import Campaign, Item, RevertPrior, Split
from labeling.models.tasks import PEOPLE, POSITION_BITS, TaskQuerySet
from labeling.strategies import load_plugins
from learner.acquisition import strategy_named
from learner.features import FeatureSet
from learner.loop import SHORTLIST, take_turn
from learner.model import Labels, Model
from learner.table import Table

QUEUE_LENGTH = 500
FEATURES = ("item__features", "item__learned")


@dataclass(frozen=True)
class Lesson:
    prior: RevertPrior
    features: FeatureSet
    models: dict[str, Model]
    ranking: list[int]
    strategy: str
    tasks_trained_on: int
    figures: dict[str, dict[str, int]]


def learn(campaign: Campaign, *, seed: int) -> Lesson:
    features = feature_set_of(campaign.wiki)
    prior = priors.current_prior(campaign.wiki, features)
    items = Item.objects.filter(tasks__campaign=campaign, tasks__split=Split.TRAIN)
    rebuild_stale(items, features)
    priors.score_stale(items, prior, features)

    def table_of(rows: list[tuple[Any, ...]]) -> Table:
        return FeatureSet(campaign.feature_families).narrow(priors.table_of(rows, prior, features))

    tasks = campaign.tasks.filter(
        split=Split.TRAIN, item__features_version=features.version, item__prior=prior
    )
    taught = (
        tasks.labelled()
        .filter(verdict_source__in=[*PEOPLE, *campaign.extra_sources])
        .order_by("pk")
    )
    rows = list(taught.values_list(*FEATURES, "verdict", "pool_probability"))
    labels = _labels(campaign, table_of(rows), rows)
    candidates = _shortlist(campaign, tasks.open().exclude(verdict_source__in=PEOPLE), seed)
    turn = take_turn(
        labels,
        table_of(candidates),
        strategy=strategy_named(campaign.strategy, load_plugins()),
        count=QUEUE_LENGTH,
        seed=seed,
        kind=campaign.model,
        suspect=np.array([row[3] for row in candidates], dtype=bool),
    )
    # Tasks that wait for a second opinion come first, or verdicts would never be completed.
    started = list(tasks.open().judged().values_list("pk", flat=True)[:QUEUE_LENGTH])
    return Lesson(
        prior=prior,
        features=features,
        models=turn.models,
        ranking=started + [candidates[row][2] for row in turn.order],
        strategy=turn.stand_in or campaign.strategy,
        tasks_trained_on=len(rows),
        figures={
            name: {"yes": int(known.answers.sum()), "no": int((~known.answers).sum())}
            for name, known in labels.items()
        },
    )


def _labels(campaign: Campaign, table: Table, rows: list[tuple[Any, ...]]) -> dict[str, Labels]:
    probabilities = np.array([probability or 1 for *_, probability in rows])
    labels = {}
    for question in campaign.form.questionnaire.questions:
        answers = np.array([verdict.get(question.name) for *_, verdict, _ in rows], dtype=float)
        sure = np.flatnonzero(~np.isnan(answers))
        labels[question.name] = Labels(
            table[sure], answers[sure] == 1, probabilities[sure], question.revert_suggests
        )
    return labels


def _shortlist(campaign: Campaign, tasks: TaskQuerySet, seed: int) -> list[tuple[Any, ...]]:
    """A stretch of the stored random order, so that a round's cost stops growing with the pool."""
    start = random.Random(seed).getrandbits(POSITION_BITS)
    suspect = f"item__{kind_of(campaign).SUSPECT}"
    ordered = tasks.order_by("position").values_list(*FEATURES, "pk", suspect)
    rows = list(ordered.filter(position__gte=start)[:SHORTLIST])
    rows += ordered.filter(position__lt=start)[: SHORTLIST - len(rows)]
    return sorted(rows, key=lambda row: row[2])
