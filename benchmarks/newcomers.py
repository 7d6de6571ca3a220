"""Newcomers' good faith, held out by person."""

import json
import lzma
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss, roc_auc_score
from sklearn.model_selection import BaseCrossValidator, GroupKFold, StratifiedGroupKFold

from benchmarks import corpus, markdown
from learner import model, simulation
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.newcomers.betas import Betas, betas_of
from learner.newcomers.facts import FirstEdits
from learner.newcomers.features import MEAN, NewcomerFeatures, summaries
from learner.table import Array, Table
from learner.threads import one_thread

SHUFFLES = range(10)
HALVINGS = range(30)
FEW_LABELS = (10, 20, 50, 100)
FIGURES = ("ROC-AUC", "Average precision, bad faith", "Log loss")
SNUGGLE = Betas((1.277, 6.254), (1.973, 3.163), float(np.log(0.8 / 0.2)))

Method = Callable[[model.Labels, Table], Array]  # Gives the test rows' probability of good faith.


def read(folder: Path) -> tuple[Table, Array]:
    with lzma.open(corpus.file("people/newcomers.jsonl.xz", folder)) as lines:
        rows = [json.loads(line) for line in lines]
    features = NewcomerFeatures()
    table = features.table(
        features.extract(FirstEdits(row["scores"]), (row["id"], 0, 0, row["user_id"], 0))
        for row in rows
    )
    return table, np.array([row["goodfaith"] for row in rows])


def winnow(labels: model.Labels, test: Table, kind: str = "desirability") -> Array:
    fitted = model.fit(labels, labels.table[:0], kind=kind)
    return fitted.probability(test) if fitted else np.full(len(test), 0.5)


def untempered(labels: model.Labels, test: Table, betas: Betas | None = None) -> Array:
    betas = betas or betas_of(model.fit(labels, labels.table[:0], kind="beta"))
    people = summaries(test)
    return expit(betas.prior_log_odds + people.edits * betas.evidence_per_edit(people))


def mean_score(labels: model.Labels, test: Table) -> Array:
    line = LogisticRegression(C=100).fit(labels.table.columns([MEAN]), labels.answers)
    return line.predict_proba(test.columns([MEAN]))[:, 1]


METHODS: dict[str, Method] = {
    "desirability": winnow,
    "beta": partial(winnow, kind="beta"),
    "beta, untempered": untempered,
    "Mean score, logistic": mean_score,
    "Snuggle's constants": partial(untempered, betas=SNUGGLE),
}


def figures(truth: Array, good_faith: Array) -> tuple[float, float, float]:
    precision = average_precision_score(~truth, 1 - good_faith)
    return roc_auc_score(truth, good_faith), precision, log_loss(truth, good_faith)


def cross_validated(
    method: Method,
    table: Table,
    answers: Array,
    shuffles: Iterable[int] = SHUFFLES,
    folds: type[BaseCrossValidator] = StratifiedGroupKFold,
) -> Array:
    """The figures of five folds' predictions taken together, averaged over the shuffles."""
    results = []
    for seed in shuffles:
        held_out = np.empty(len(table))
        splitter = folds(5, shuffle=True, random_state=seed)
        for train, test in splitter.split(answers, answers, table.places["editor"]):
            held_out[test] = method(model.Labels(table[train], answers[train]), table[test])
        results.append(figures(answers, held_out))
    return np.mean(results, axis=0)


def learning(trial: simulation.Trial, seed: int) -> Iterator[tuple[tuple[int, str], tuple]]:
    """The figures on the test half, by number of labels and strategy."""
    test, truth = trial.table[trial.test], trial.answers[trial.test]
    for count in FEW_LABELS:
        for name in ("random", DEFAULT_STRATEGY):
            *_, (_, fitted) = simulation.turns(
                trial, STRATEGIES[name], budget=count, seed=seed, kind="desirability"
            )
            good_faith = fitted.probability(test) if fitted else np.full(len(test), 0.5)
            yield (count, name), figures(truth, good_faith)


def methods_table(table: Table, answers: Array) -> str:
    rows = []
    for name, method in METHODS.items():
        stratified = cross_validated(method, table, answers)
        plain = cross_validated(method, table, answers, folds=GroupKFold)
        rows.append([name, *markdown.pairs(stratified, plain)])
    return markdown.table(["Stratified / plain folds", *FIGURES], rows)


def few_labels_table(table: Table, answers: Array) -> str:
    runs = [dict(learning(simulation.halves(table, answers, seed), seed)) for seed in HALVINGS]
    means = {key: np.mean([run[key] for run in runs], axis=0) for key in runs[0]}
    rows = (
        [count, *markdown.pairs(means[count, DEFAULT_STRATEGY], means[count, "random"])]
        for count in FEW_LABELS
    )
    return markdown.table([f"Labels, by `{DEFAULT_STRATEGY}` / `random`", *FIGURES], rows)


@one_thread
def tables() -> str:
    data = read(corpus.CORPUS)
    return markdown.paragraphs(methods_table(*data), few_labels_table(*data))


if __name__ == "__main__":
    print(tables())
