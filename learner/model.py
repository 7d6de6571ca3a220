"""The model that answers one question, with probabilities that hold on the wiki's real edits."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from learner import estimators
from learner.choices import DEFAULT_MODEL
from learner.estimators import Encoded, Estimator, Logistic, Scale
from learner.messages.linear import Linear
from learner.newcomers.estimators import BetaRatio, Desirability
from learner.newcomers.features import holds_newcomers
from learner.table import PRIOR, Array, Table

# The number of labels at which the trained model and the prior have an equal say.
PRIOR_WORTH = 150
START_WORTH = 20  # The same for newcomers, whose model has far less to learn.
REFERENCE_ROWS = 3000
OWN_ESTIMATORS: dict[str, type[Linear | BetaRatio]] = {
    "linear": Linear,
    "beta": BetaRatio,
    "desirability": Desirability,
}


@dataclass(frozen=True)
class Labels:
    """The known answers to one question."""

    table: Table
    answers: Array
    pool_probabilities: Array | None = (
        None  # NaN for a listed item, which counts as an average one.
    )
    revert_suggests: bool | None = None  # The answer that a revert hints at, if any.
    weights: Array | float = 1  # See `learner.thinning`.


@dataclass
class Model:
    scale: Scale
    members: list[Estimator]
    prior_weight: float = 0  # Negative where a revert suggests "no".
    slope: float = 1
    intercept: float = 0

    def encode(self, table: Table) -> Encoded:
        return self.scale.encode(table)

    def raw_log_odds(self, rows: Encoded) -> Array:
        """As learned from the labels, before any correction for how they were chosen."""
        return self._blend(rows, [member.log_odds(rows) for member in self.members])

    def probability(self, table: Table) -> Array:
        chunks = (table[start : start + 5000] for start in range(0, len(table), 5000))
        raw = np.concatenate([[], *(self.raw_log_odds(self.encode(chunk)) for chunk in chunks)])
        return np.asarray(expit(self.slope * raw + self.intercept))

    def _blend(self, rows: Encoded, log_odds: list[Array]) -> Array:
        learned = np.mean(log_odds, axis=0) if log_odds else 0
        prior = rows.table.column(PRIOR)
        blended = (1 - abs(self.prior_weight)) * learned + self.prior_weight * prior
        return np.where(np.isnan(prior), learned, blended)


def fit(labels: Labels, pool: Table, *, kind: str = DEFAULT_MODEL, seed: int = 0) -> Model | None:
    """`pool` is unlabelled rows like those to be scored. None where there is nothing to go on."""
    rng = np.random.default_rng(seed)
    direction = {True: 1, False: -1, None: 0}[labels.revert_suggests] * _has_prior(labels, pool)
    if len(np.unique(labels.answers)) < 2:
        return Model(Scale([], []), [], prior_weight=direction) if direction else None

    reference = unlabelled = pool[rng.permutation(len(pool))[:REFERENCE_ROWS]]
    if len(reference) < REFERENCE_ROWS / 10:
        reference += labels.table[rng.permutation(len(labels.table))[:REFERENCE_ROWS]]
    scale = Scale.fit(reference)
    table, answers, weights = _with_thinned_copies(labels, rng)
    rows = scale.encode(table)
    model = Model(scale, [], intercept=_pool_correction(labels))
    worth = START_WORTH if holds_newcomers(table) else PRIOR_WORTH
    model.prior_weight = direction * worth / (worth + len(labels.answers))
    if kind in OWN_ESTIMATORS:  # Likelihood fits, which need no matching.
        model.members = [own := OWN_ESTIMATORS[kind](seed)]
        own.fit(rows, answers, weights, scale.encode(unlabelled))
        return model

    anchor = Logistic(seed)
    model.members = _members(kind, anchor, seed, *rows.ranks.shape)
    for member in {anchor, *model.members}:
        member.fit(rows, answers, weights)
    encoded = scale.encode(reference)
    model.slope, shift = _match(model.raw_log_odds(encoded), anchor.log_odds(encoded))
    model.intercept += shift
    return model


def _has_prior(labels: Labels, pool: Table) -> bool:
    """Newcomers always have the column, but it stays empty until there is a start."""
    if len(values := np.r_[pool.column(PRIOR), labels.table.column(PRIOR)]):
        return bool(np.isfinite(values).any())
    return PRIOR in pool.names and not holds_newcomers(pool)


def _members(kind: str, logistic: Logistic, seed: int, rows: int, columns: int) -> list[Estimator]:
    choices: dict[str, list[Estimator]] = {
        "blend": [
            logistic,
            estimators.boosting(seed),
            estimators.kernel(seed, rows=rows, columns=columns),
        ],
        "forest": [estimators.forest(seed)],
        "extra_trees": [estimators.extra_trees(seed)],
        "boosting": [estimators.boosting(seed)],
        "logistic": [logistic],
    }
    return choices[kind]


def _with_thinned_copies(labels: Labels, rng: np.random.Generator) -> tuple[Table, Array, Array]:
    """Each row that has optional values shares its weight with a copy that lacks some."""
    table = labels.table
    thinned = table.thinned(rng)
    changed = np.isnan(thinned.values).sum(axis=1) > np.isnan(table.values).sum(axis=1)
    own = labels.weights * np.where(changed, 0.5, 1)
    weights = np.r_[own, own[changed]]
    return table + thinned[changed], np.r_[labels.answers, labels.answers[changed]], weights


def _match(raw: Array, anchor: Array) -> tuple[float, float]:
    """The slope and intercept that bring raw log odds into line with a logistic model's.

    Active selection depends on an item's features alone, so it leaves a likelihood fit unbiased.
    Trees instead pull unexplored regions toward the labelled mean, which selection has raised.
    Cross-validating on the labels cannot see that, because they all lie near the boundary.
    """
    target = expit(anchor)
    line = LogisticRegression(C=100, solver="newton-cholesky").fit(
        np.r_[raw, raw][:, None],
        np.repeat([True, False], len(raw)),
        sample_weight=np.r_[target, 1 - target],
    )
    # However few the labels, a correction must not turn the ranking over.
    slope = max(float(line.coef_[0, 0]), 0.1)
    return slope, float(line.intercept_[0] + (line.coef_[0, 0] - slope) * raw.mean())


def _pool_correction(labels: Labels) -> float:
    """The wiki's odds are the pool's, times how many more edits a yes stands for than a no."""
    if labels.pool_probabilities is None:
        return 0
    stands_for = 1 / labels.pool_probabilities
    listed = np.isnan(stands_for)
    stands_for[listed] = 1 if listed.all() else stands_for[~listed].mean()
    return float(np.log(stands_for[labels.answers].mean() / stands_for[~labels.answers].mean()))
