"""One turn of active learning. A live campaign and a simulation both call this."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from learner import batches, model
from learner.acquisition import Beliefs, Strategy, random
from learner.choices import DEFAULT_MODEL
from learner.model import Labels, Model
from learner.newcomers.features import holds_newcomers, suspects
from learner.table import Array, Table
from learner.threads import one_thread

SHORTLIST = 20_000  # Of a larger pool, one turn ranks this many, drawn afresh each time.


@dataclass(frozen=True)
class Turn:
    models: dict[str, Model]  # By question. One with nothing to go on is absent.
    order: Array  # Rows of the pool, best first.
    stand_in: str = ""  # What chose it, if the strategy could not: "prior" or "cold_start".


@one_thread
def take_turn(
    labels: Mapping[str, Labels],
    pool: Table,
    *,
    strategy: Strategy,
    count: int,
    seed: int,
    kind: str = DEFAULT_MODEL,
    suspect: Array | None = None,
) -> Turn:
    """`suspect` marks rows that hint at the rare class, for as long as there is no model."""
    rng = np.random.default_rng(seed)
    fitted = {name: model.fit(known, pool, kind=kind, seed=seed) for name, known in labels.items()}
    models = {name: found for name, found in fitted.items() if found}
    if not count or not len(pool):
        return Turn(models, np.array([], int))
    if strategy is random:
        return Turn(models, rng.permutation(len(pool))[:count])
    if holds_newcomers(pool):
        suspect = suspects(pool)
    orders = [
        _order(Beliefs(found, labels[name], pool, seed), strategy, rng)
        for name, found in models.items()
    ]
    order = batches.take_turns(orders) if orders else batches.cold_start(pool, suspect, rng)
    is_trained = any(found.members for found in models.values())
    stand_in = "" if is_trained else "prior" if models else "cold_start"
    return Turn(models, batches.spread(order, pool, count), stand_in)


def _order(beliefs: Beliefs, strategy: Strategy, rng: np.random.Generator) -> Array:
    if beliefs.model.members:
        return batches.best_first(strategy(beliefs, rng), rng)
    # The prior alone. Its likeliest damage finds the rare class, and chance finds the other.
    damage = beliefs.probability if beliefs.model.prior_weight > 0 else 1 - beliefs.probability
    return batches.take_turns(
        [
            batches.best_first(-np.abs(damage - 0.5), rng),
            batches.best_first(damage + rng.random(len(damage)) / 4, rng),
            rng.permutation(len(damage)),
        ]
    )
