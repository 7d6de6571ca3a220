"""Labels needed, beside Wiki Labels and modAL."""

from collections.abc import Iterator

import numpy as np
from joblib import Parallel, delayed
from modAL.uncertainty import uncertainty_sampling
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.metrics import average_precision_score

from benchmarks import corpus, markdown
from learner import simulation
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.simulation import Trial

SEEDS = range(5)
COUNTS = (200, 400, 600, 800, 1200, 2000, 3200, 6400, 10_000, 16_220)
HEADLINE = 600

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


def mean_curve(runs: list[dict[int, float]]) -> dict[int, float]:
    return {count: np.mean([run[count] for run in runs]) for count in COUNTS if count in runs[0]}


def catching_up(name: str, curve: dict[int, float], target: float) -> str:
    short = [count for count, figure in curve.items() if figure < target]
    if not short:
        return f"{name} is level with it at {min(curve):,}"
    return f"{name} is still short of it at {max(short):,}"


def tables() -> str:
    trials = [simulation.halves(*corpus.labelled("pan10-features"), seed) for seed in SEEDS]
    with Parallel(-1) as parallel:
        runs = parallel(map(delayed(winnow), trials, SEEDS))
        peers = {
            name: mean_curve(parallel(delayed(measure)(peer, trials[n], n) for n in SEEDS))
            for name, peer in [("modAL", modal), ("Wiki Labels", wiki_labels)]
        }
    ours = mean_curve([{point.labels: point.pr_auc for point in run} for run in runs])
    curves = {"Winnow": ours} | peers
    behind = (catching_up(name, curve, ours[HEADLINE]) for name, curve in peers.items())
    points = (point for run in runs for point in run if point.labels == HEADLINE)
    ratios = [point.mean_probability / point.true_rate for point in points]
    return markdown.paragraphs(
        f"**Winnow reaches {markdown.cell(ours[HEADLINE])} with {HEADLINE} labels.** "
        f"{', and '.join(behind)}.",
        markdown.table(
            ["Labels", *COUNTS],
            ([name, *map(curve.get, COUNTS)] for name, curve in curves.items()),
        ),
        f"After {HEADLINE} labels the mean probability is {np.mean(ratios):.2f} of the true rate "
        f"({markdown.span(ratios, '.2f')} by split).",
    )


if __name__ == "__main__":
    print(tables())
