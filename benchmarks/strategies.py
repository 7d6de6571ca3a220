"""Every strategy, on other splits than the reported ones."""

from joblib import Parallel, delayed

from benchmarks import corpus, markdown
from learner import simulation
from learner.acquisition import STRATEGIES
from learner.curves import curves
from learner.features import FeatureSet

SEEDS = range(101, 105)
COUNTS = (200, 400, 600)


def tables() -> str:
    table, answers = corpus.labelled("pan10-features")
    # With two answers, entropy ranks exactly as uncertainty does.
    distinct = {name: strategy for name, strategy in STRATEGIES.items() if name != "entropy"}
    runs = Parallel(-1)(
        delayed(simulation.compare)(
            simulation.halves(table, answers, seed),
            distinct,
            history=None,
            features=FeatureSet(),
            budget=COUNTS[-1],
            seed=seed,
        )
        for seed in SEEDS
    )
    found = {
        f"`{curve.strategy}`": {step.labels: step.pr_auc for step in curve.steps}
        for curve in curves(point for run in runs for point in run)
    }
    best_first = sorted(found, key=lambda name: -found[name][COUNTS[-1]])
    rows = ([count, *(found[name][count] for name in best_first)] for count in COUNTS)
    return markdown.table(["Labels", *best_first], rows)


if __name__ == "__main__":
    print(tables())
