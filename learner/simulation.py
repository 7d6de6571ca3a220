"""Replaying active learning on labelled data, with the live loop's own functions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from learner import neighbours, prior
from learner.acquisition import Strategy, random
from learner.batches import BATCH
from learner.choices import DEFAULT_MODEL
from learner.curves import Point
from learner.features import FeatureSet
from learner.features.packing import Features
from learner.loop import SHORTLIST, take_turn
from learner.model import Labels, Model
from learner.newcomers.features import holds_newcomers
from learner.prior import History
from learner.table import Array, Table
from learner.threads import one_thread

CHECKPOINT = 100


class Unsplittable(ValueError):
    """One half of the data lacks one of the answers."""


@dataclass(frozen=True)
class Trial:
    """Labelled rows, as a pool to choose from and a test set."""

    table: Table
    answers: Array
    pool: Array
    test: Array
    revert_suggests: bool | None = True


def halves(table: Table, answers: Array, seed: int) -> Trial:
    """An editor's consecutive edits stay on one side, as do all of a newcomer's rows."""
    run = (neighbours.people if holds_newcomers(table) else neighbours.runs)(table.places)
    turn = np.argsort(np.random.default_rng(seed).permutation(run.max(initial=0) + 1))
    order = np.argsort(turn[run], kind="stable")
    middle = np.searchsorted(turn[run][order], turn[run][order][(len(order) + 1) // 2 % len(order)])
    pool, test = order[:middle], order[middle:]
    if len(np.unique(answers[test])) < 2 or len(np.unique(answers[pool])) < 2:
        raise Unsplittable
    return Trial(table, answers, pool, test)


@one_thread
def with_prior(trial: Trial, history: History, features: FeatureSet) -> Trial:
    """History loses the test edits first, and the edits just before and after them."""
    places, tested = history.table.places, trial.table.places[trial.test]
    touches = np.isin(places["id"], np.r_[tested["id"], tested["parent"]])
    touches |= np.isin(places["parent"], tested["id"])
    found = prior.fit(history[~touches], features)
    return replace(trial, table=found.extend(trial.table)) if found else trial


def compare(
    trial: Trial,
    strategies: Mapping[str, Strategy],
    *,
    history: History | None,
    features: Features,
    budget: int,
    seed: int,
    kind: str = DEFAULT_MODEL,
) -> list[Point]:
    if history and isinstance(features, FeatureSet):
        trial = with_prior(trial, history, features)
    return [
        point
        for name, strategy in strategies.items()
        for point in replay(trial, name, strategy, budget=budget, seed=seed, kind=kind)
    ]


def replay(
    trial: Trial,
    name: str,
    strategy: Strategy,
    *,
    budget: int,
    seed: int,
    kind: str = DEFAULT_MODEL,
) -> Iterator[Point]:
    """A point with no labels if there is a prior, after each batch at first, then every 100."""
    test, truth = trial.table[trial.test], trial.answers[trial.test]
    budget = min(budget, len(trial.pool))
    for done, model in turns(trial, strategy, budget=budget, seed=seed, kind=kind):
        if done == budget or (done % CHECKPOINT == 0 and done) or (done < CHECKPOINT and model):
            scores = one_thread(model.probability)(test) if model else np.full(len(test), 0.5)
            figures = roc_auc_score(truth, scores), average_precision_score(truth, scores)
            yield Point(name, seed, done, *map(float, (*figures, scores.mean(), truth.mean())))


def turns(
    trial: Trial, strategy: Strategy, *, budget: int, seed: int, kind: str = DEFAULT_MODEL
) -> Iterator[tuple[int, Model | None]]:
    """The number of labels and the model, before each batch and after the last."""
    rng = np.random.default_rng(seed)
    labelled, rest = trial.pool[:0], trial.pool
    while True:
        done = len(labelled)
        shortlist = rest if len(rest) <= SHORTLIST else rng.choice(rest, SHORTLIST, replace=False)
        known = Labels(trial.table[labelled], trial.answers[labelled], None, trial.revert_suggests)
        pool = trial.table[shortlist]
        turn = take_turn(
            {"label": known},
            pool,
            strategy=strategy,
            count=min(_batch_size(done, strategy), budget - done),
            seed=int(rng.integers(2**31)),
            kind=kind,
        )
        yield done, turn.models.get("label")
        if not len(turn.order):
            return
        labelled = np.r_[labelled, shortlist[turn.order]]
        rest = rest[~np.isin(rest, labelled)]


def _batch_size(done: int, strategy: Strategy) -> int:
    """Larger where the size makes no difference to what is chosen, or little."""
    return CHECKPOINT if done >= (CHECKPOINT if strategy is random else 1000) else BATCH
