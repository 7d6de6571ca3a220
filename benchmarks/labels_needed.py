"""Labels needed, beside Wiki Labels and modAL: python -m benchmarks.labels_needed"""

from collections.abc import Iterator

import numpy as np
from joblib import Parallel, delayed
from modAL.uncertainty import uncertainty_sampling
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.metrics import average_precision_score
from tabulate import tabulate

from benchmarks import corpus
from learner import simulation
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.simulation import Trial

SEEDS = range(5)
COUNTS = (200, 400, 600, 800, 1200, 2000, 3200, 6400, 10_000, 16_220)

Curve = Iterator[tuple[int, float]]


def quality(classifier: RandomForestClassifier, trial: Trial) -> float:
    scores = classifier.predict_proba(np.nan_to_num(trial.table.values[trial.test]))[:, 1]
    return float(average_precision_score(trial.answers[trial.test], scores))


def wiki_labels(trial: Trial, seed: int) -> Curve:
    """A uniform draw, and the booster of ORES's English damaging model."""
    values = np.nan_to_num(trial.table.values)
    for count in COUNTS:
        drawn = trial.pool[:count]
        booster = GradientBoostingClassifier(
            n_estimators=700,
            max_depth=7,
            learning_rate=0.01,
            max_features="log2",
            random_state=seed,
        )
        booster.fit(values[drawn], trial.answers[drawn], np.where(trial.answers[drawn], 10, 1))
        yield count, quality(booster, trial)


def modal(trial: Trial, seed: int) -> Curve:
    """A random forest with uncertainty sampling: 100 random labels, then batches of 50."""
    values = np.nan_to_num(trial.table.values)
    known, unknown = np.split(trial.pool, [100])
    for count in range(100, 2001, 50):
        forest = RandomForestClassifier(random_state=seed).fit(values[known], trial.answers[known])
        if count in COUNTS:
            yield count, quality(forest, trial)
        chosen = uncertainty_sampling(forest, values[unknown], n_instances=50)[0]
        known, unknown = np.r_[known, unknown[chosen]], np.delete(unknown, chosen)


def winnow(trial: Trial, seed: int) -> list[simulation.Point]:
    strategy = STRATEGIES[DEFAULT_STRATEGY]
    return list(simulation.replay(trial, DEFAULT_STRATEGY, strategy, budget=800, seed=seed))


def measure(peer, trial: Trial, seed: int) -> dict[int, float]:
    return dict(peer(trial, seed))


if __name__ == "__main__":
    trials = [simulation.halves(*corpus.labelled("pan10-features"), seed) for seed in SEEDS]
    with Parallel(-1) as parallel:
        ours = parallel(map(delayed(winnow), trials, SEEDS))
        results = {"Winnow": [{point.labels: point.pr_auc for point in run} for run in ours]}
        for name, peer in [("modAL", modal), ("Wiki Labels", wiki_labels)]:
            results[name] = parallel(delayed(measure)(peer, trials[seed], seed) for seed in SEEDS)
    rows = [
        [name, *(np.mean([run[n] for run in runs]) if n in runs[0] else None for n in COUNTS)]
        for name, runs in results.items()
    ]
    print(tabulate(rows, ["Labels", *COUNTS], "github", floatfmt=".3f"))
    at_600 = [point for run in ours for point in run if point.labels == 600]
    print("Average precision at 600, by seed:", [round(point.pr_auc, 4) for point in at_600])
    ratios = [round(point.mean_probability / point.true_rate, 3) for point in at_600]
    print("Mean probability over the true rate at 600, by seed:", ratios)
