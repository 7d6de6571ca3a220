"""The classifiers that a model is made of. Each takes an `Encoded` table and gives log odds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from learner.features.words import vectors
from learner.table import PRIOR, Array, Table

QUANTILES = np.linspace(0, 1, 101)
WIDEST_TIE = 5  # In quantiles.
KNOTS = np.linspace(0, 1, 5, dtype=np.float32)
LANDMARKS = 600
CERTAINTY = 0.997
# With a prior to start from, the other columns only adjust it.
BEND_WITH_PRIOR, BEND_ALONE = 0.3, 1.4


@dataclass
class Scale:
    """Maps each column to its rank among the pool's values, which tames every long tail."""

    names: list[str]
    steps: list[Array]  # For each column, some of its values and their ranks.

    @classmethod
    def fit(cls, pool: Table) -> "Scale":
        names, steps = [], []
        for name, column in zip(pool.names, pool.values.T, strict=True):
            if len(known := column[np.isfinite(column)]):
                values, tied = np.unique(np.quantile(known, QUANTILES), return_inverse=True)
                # A common value, such as zero, must not squeeze all the others together.
                widths = np.minimum(np.bincount(tied), WIDEST_TIE)
                middles = np.cumsum(widths) - widths / 2
                ranks = (middles - middles[0]) / max(middles[-1] - middles[0], 1)
                names.append(name)
                steps.append(np.array([values, ranks]))
        return cls(names, steps)

    def encode(self, table: Table) -> "Encoded":
        columns = table.columns(self.names)
        for position, step in enumerate(self.steps):
            known = ~np.isnan(columns[:, position])
            columns[known, position] = np.interp(columns[known, position], *step)
        return Encoded(table, columns, has_prior=PRIOR in self.names)


@dataclass
class Encoded:
    table: Table
    ranks: Array
    has_prior: bool

    @cached_property
    def filled(self) -> Array:
        return np.nan_to_num(self.ranks, nan=0.5)

    @cached_property
    def bent(self) -> Array:
        """A piecewise linear spline of each column. A missing value adds nothing."""
        hats = 1 - np.abs(self.ranks[:, :, None] - KNOTS) * (len(KNOTS) - 1)
        splines = np.fmax(hats, 0).reshape(len(hats), -1)
        if not self.has_prior:
            return np.asarray(splines * BEND_ALONE)
        return np.column_stack([splines * BEND_WITH_PRIOR, np.nan_to_num(self.table.column(PRIOR))])

    @cached_property
    def words(self) -> list[Any]:
        return list(vectors(self.table, self.table.word_bags).values()) if len(self.table) else []


class Estimator(Protocol):
    def fit(self, rows: Encoded, answers: Array, weights: Array) -> None: ...
    def log_odds(self, rows: Encoded) -> Array: ...


class Logistic:
    """Additive in the columns' splines and in the hashed words."""

    def __init__(self, seed: int, *, reads_words: bool = True, strength: float = 1) -> None:
        self.seed, self.reads_words, self.strength = seed, reads_words, strength

    def fit(self, rows: Encoded, answers: Array, weights: Array) -> None:
        words = rows.words if self.reads_words else []
        features = sparse.hstack([sparse.csr_array(rows.bent), *words], format="csr")
        used = np.unique(features.indices)  # Most hash buckets are empty.
        model = LogisticRegression(
            C=self.strength, solver="liblinear", intercept_scaling=10, random_state=self.seed
        ).fit(features[:, used], answers, sample_weight=weights)
        coefficients = np.zeros(features.shape[1], np.float32)
        coefficients[used] = model.coef_[0]
        self.intercept = float(model.intercept_[0])
        self.bends, on_words = np.split(coefficients, [rows.bent.shape[1]])
        self.on_words = np.split(on_words, len(words)) if words else []

    def log_odds(self, rows: Encoded) -> Array:
        pairs = zip(rows.words, self.on_words, strict=False) if self.on_words else ()
        return np.asarray(rows.bent @ self.bends + sum(x @ w for x, w in pairs) + self.intercept)


class Classifier:
    """Any scikit-learn classifier, on the ranked columns."""

    def __init__(self, estimator: Any, *, takes_missing: bool = True) -> None:
        self.estimator, self.takes_missing = estimator, takes_missing

    def fit(self, rows: Encoded, answers: Array, weights: Array) -> None:
        self.known = ~np.isnan(rows.ranks).all(axis=0)
        steps = getattr(self.estimator, "steps", None)
        keyword = f"{steps[-1][0]}__sample_weight" if steps else "sample_weight"
        self.estimator.fit(self.inputs(rows), answers, **{keyword: weights})

    def log_odds(self, rows: Encoded) -> Array:
        return safe_logit(self.estimator.predict_proba(self.inputs(rows))[:, 1])

    def inputs(self, rows: Encoded) -> Array:
        return (rows.ranks if self.takes_missing else rows.filled)[:, self.known]


def safe_logit(probability: Array) -> Array:
    return np.asarray(logit(np.clip(probability, 1 - CERTAINTY, CERTAINTY)))


def boosting(seed: int, *, depth: int = 3, trees: int = 80, leaf: int = 5) -> Classifier:
    return Classifier(
        HistGradientBoostingClassifier(
            max_depth=depth,
            max_iter=trees,
            min_samples_leaf=leaf,
            max_features=0.3,
            l2_regularization=1,
            max_bins=63,
            early_stopping=False,
            random_state=seed,
        )
    )


def forest(seed: int, *, trees: int = 100, leaf: int = 2) -> Classifier:
    return Classifier(RandomForestClassifier(trees, min_samples_leaf=leaf, random_state=seed))


def extra_trees(seed: int) -> Classifier:
    return Classifier(
        ExtraTreesClassifier(100, min_samples_leaf=2, max_features=0.4, random_state=seed)
    )


def kernel(seed: int, *, rows: int, columns: int) -> Classifier:
    """Logistic regression on similarity to labelled rows: smooth, yet with interactions."""
    landmarks = Nystroem(
        "laplacian", gamma=2.7 / columns, n_components=min(rows, LANDMARKS), random_state=seed
    )
    return Classifier(
        make_pipeline(landmarks, LogisticRegression(C=30, solver="newton-cholesky")),
        takes_missing=False,
    )
