"""Where the stopping advice comes: python -m benchmarks.stopping [FIRST_SEED [SEEDS]]"""

import sys

from joblib import Parallel, delayed
from sklearn.metrics import average_precision_score
from tabulate import tabulate

from benchmarks import corpus
from benchmarks.real_edits import scores_from_whole_pool
from learner import simulation, stopping
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.evaluation import Evidence, difference
from learner.threads import one_thread

FRAME = 4000  # The audit partition of a default pool. Its predictions need no labels.


@one_thread
def run(trial: simulation.Trial, seed: int) -> list[float]:
    """The audit is a uniform fifth of the labels. The rest of the test half judges the advice."""
    truth, kappas, history = trial.answers[trial.test], [], []
    whole = average_precision_score(truth, scores_from_whole_pool(trial, seed))
    strategy = STRATEGIES[DEFAULT_STRATEGY]
    for labels, model in simulation.turns(trial, strategy, budget=3000, seed=seed):
        if labels % stopping.STEP or not labels:
            continue
        history.append(scores := model.probability(trial.table[trial.test]))
        if len(history) <= 1:
            continue
        kappas.append(stopping.agreement(history[-2][:FRAME], scores[:FRAME]))
        audit, before = slice(labels // 4), history[-1 - stopping.STABLE_STEPS :][0]
        evidence = Evidence.of_census(truth[audit])
        gain = difference(*(evidence.areas(each[audit])["pr_auc"] for each in (scores, before)))
        if stopping.advise(kappas, gain.low) == stopping.Advice.STOP:
            break
    reached = average_precision_score(truth, scores)
    return [seed, labels, labels / len(trial.pool), reached, whole, whole - reached]


if __name__ == "__main__":
    first, count = (int(each) for each in [*sys.argv[1:], *("10", "10")[len(sys.argv) - 1 :]])
    data = corpus.labelled("pan10-features")
    rows = Parallel(-1)(
        delayed(run)(simulation.halves(*data, n), n) for n in range(first, first + count)
    )
    headers = ["Seed", "Labels", "Share of pool", "Average precision", "Whole pool", "Gap"]
    print(tabulate(rows, headers, "github", floatfmt=".3f"))
    print("Within 0.02, on under 10% of the pool:", sum(r[2] < 0.1 and r[5] <= 0.02 for r in rows))
