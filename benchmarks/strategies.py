"""Every strategy, on other splits than the reported ones: python -m benchmarks.strategies"""

from joblib import Parallel, delayed
from tabulate import tabulate

from benchmarks import corpus
from learner import simulation
from learner.acquisition import STRATEGIES
from learner.curves import curves
from learner.features import FeatureSet

SEEDS = range(101, 105)

if __name__ == "__main__":
    table, answers = corpus.labelled("pan10-features")
    # With two answers, entropy ranks exactly as uncertainty does.
    distinct = {name: strategy for name, strategy in STRATEGIES.items() if name != "entropy"}
    runs = Parallel(-1)(
        delayed(simulation.compare)(
            simulation.halves(table, answers, seed),
            distinct,
            history=None,
            features=FeatureSet(),
            budget=600,
            seed=seed,
        )
        for seed in SEEDS
    )
    rows = [
        [curve.strategy, *(step.pr_auc for step in curve.steps if step.labels in {200, 400, 600})]
        for curve in curves(point for run in runs for point in run)
    ]
    print(tabulate(rows, ["Average precision", 200, 400, 600], "github", floatfmt=".3f"))
