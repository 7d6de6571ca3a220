"""Replaying active learning on labels that exist already."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from joblib import Parallel, delayed

from labeling.errors import Refusal
from labeling.learning import priors
from labeling.learning.comparisons import seed_tasks
from labeling.learning.strategies import load_plugins, strategy_names
from labeling.learning.trials import run_claimed
from labeling.models import Comparison, Item
from labeling.store.features import rebuild_stale, stored_features
from labeling.support.progress import Progress, Stage, silent
from learner import simulation
from learner.acquisition import strategy_named
from learner.choices import DEFAULT_MODEL
from learner.curves import Point
from learner.features import FeatureSet
from learner.features.packing import Features
from learner.kinds import features_for
from learner.prior import History
from learner.table import Array, Table

logger = logging.getLogger(__name__)

COMPARED_LABELS, COMPARED_SEEDS = 400, 3


@dataclass(frozen=True)
class Experiment:
    table: Table
    answers: Array
    features: Features
    history: History | None = None
    revert_suggests: bool | None = True


def run(
    experiment: Experiment,
    strategies: Sequence[str],
    *,
    budget: int,
    seeds: int,
    kind: str = DEFAULT_MODEL,
    processes: int = 1,
    progress: Progress = silent,
) -> Iterator[Point]:
    try:
        trials = [simulation.halves(experiment.table, experiment.answers, n) for n in range(seeds)]
    except simulation.Unsplittable:
        raise Refusal(
            _("Each half of the data needs both answers, and there are too few.")
        ) from None
    plugins = load_plugins()
    jobs = (
        delayed(simulation.compare)(
            replace(trial, revert_suggests=experiment.revert_suggests),
            {name: strategy_named(name, plugins) for name in strategies},
            history=experiment.history,
            features=experiment.features,
            budget=budget,
            seed=seed,
            kind=kind,
        )
        for seed, trial in enumerate(trials)
    )
    with progress(Stage.SIMULATION, seeds) as advance:
        for points in Parallel(min(processes, seeds), return_as="generator", max_nbytes=None)(jobs):
            yield from points
            advance(1)


def run_comparison(comparison_id: int) -> None:
    run_claimed(Comparison.objects.filter(pk=comparison_id), "points", _compare)


def _compare(comparison: Comparison) -> list[dict[str, Any]]:
    campaign = comparison.campaign
    target = next(t for t in campaign.form.questionnaire.targets if t.name == comparison.question)
    stored = stored_features(campaign)
    used = features_for(campaign.kind, campaign.recipe.families)
    tasks = seed_tasks(campaign).order_by("pk")
    rebuild_stale(Item.objects.filter(tasks__in=tasks), stored, campaign.kind)
    rows: list[tuple[Any, Any]] = list(tasks.values_list("item__features", "verdict"))
    rows = [row for row in rows if target.answer_in(row[1]) is not None]
    history = None
    if isinstance(stored, FeatureSet):
        _item_ids, whole = priors.load_history(campaign.wiki, stored)
        history = replace(whole, table=used.narrow(whole.table))
    experiment = Experiment(
        table=used.narrow(stored.table(packed for packed, _verdict in rows)),
        answers=np.array([target.answer_in(verdict) for _packed, verdict in rows]),
        features=used,
        history=history,
        revert_suggests=target.revert_suggests,
    )
    names = list(dict.fromkeys([*strategy_names(), campaign.strategy]))
    points = run(
        experiment, names, budget=COMPARED_LABELS, seeds=COMPARED_SEEDS, kind=campaign.model
    )
    return [asdict(point) for point in points]
