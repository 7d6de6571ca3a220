"""Where the stopping advice comes."""

from joblib import Parallel, delayed
from sklearn.metrics import average_precision_score

from benchmarks import corpus, markdown
from benchmarks.real_edits import scores_from_whole_pool
from learner import simulation, stopping
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.evaluation import Evidence, difference
from learner.threads import one_thread

FRAME = 4000  # The audit partition of a default pool. Its predictions need no labels.
SEEDS, TOLERANCE = range(10, 20), 0.02


@one_thread
def run(trial: simulation.Trial, seed: int) -> tuple[int, float, float]:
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
    return labels, labels / len(trial.pool), whole - average_precision_score(truth, scores)


def tables() -> str:
    data = corpus.labelled("pan10-features")
    runs = Parallel(-1)(delayed(run)(simulation.halves(*data, seed), seed) for seed in SEEDS)
    labels, shares, gaps = zip(*runs, strict=True)
    rows = [
        ["Training labels when the advice came", markdown.span(labels)],
        ["Their share of the pool", markdown.span(shares, ".0%")],
        [
            f"Splits within {TOLERANCE} of the whole pool's average precision",
            f"{sum(gap <= TOLERANCE for gap in gaps)} of {len(gaps)}",
        ],
        ["The widest gap", max(gaps)],
    ]
    return markdown.table(["Advice to stop", ""], rows)


if __name__ == "__main__":
    print(tables())
