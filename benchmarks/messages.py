"""The message model on the Stanford Politeness Corpus: python -m benchmarks.messages

Settings were chosen on the rows with even ids and on those with no label. The odd ids were not
looked at, so their accuracy is shown as well.
"""

import gzip
import json
import lzma
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

import numpy as np
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline, make_union
from tabulate import tabulate

from benchmarks.corpus import CORPUS
from learner import model, simulation
from learner.acquisition import STRATEGIES
from learner.messages.facts import Message
from learner.messages.features import MessageFeatures
from learner.messages.sentiment import Lexicon, read_sentiwordnet
from learner.table import Array, Table

SHUFFLES, SEEDS = range(5), range(10)
BUDGETS = {"random": 1000, "rare_side": 500}

Predictor = Callable[[Array, Array], Array]  # From training rows and test rows, to answers.


def read_politeness() -> tuple[Array, Array, Array]:
    with lzma.open(CORPUS / "people/politeness.jsonl.xz") as lines:
        rows = [row for row in map(json.loads, lines) if row["polite"] is not None]
    ids, texts, answers = (np.array([row[key] for row in rows]) for key in ("id", "text", "polite"))
    return ids, texts, answers


def table_of(texts: Array, lexicon: Lexicon | None = None) -> Table:
    features = MessageFeatures()
    return features.table(features.extract(Message(str(text), lexicon=lexicon)) for text in texts)


def majority(answers: Array, train: Array, test: Array) -> Array:
    return np.full(len(test), answers[train].mean() > 0.5)


def tf_idf(texts: Array, answers: Array, train: Array, test: Array) -> Array:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    pipeline = make_pipeline(make_union(words, letters), LogisticRegression(C=3))
    return np.asarray(pipeline.fit(texts[train], answers[train]).predict(texts[test]))


def winnow(table: Table, answers: Array, train: Array, test: Array) -> Array:
    fitted = model.fit(model.Labels(table[train], answers[train]), table[:0], kind="linear")
    assert fitted
    return fitted.probability(table[test]) > 0.5


def cross_validate(predict: Predictor, ids: Array, answers: Array) -> Iterator[list[float]]:
    for shuffle in SHUFFLES:
        said = np.zeros_like(answers)
        folds = StratifiedKFold(5, shuffle=True, random_state=shuffle)
        for train, test in folds.split(ids, answers):
            said[test] = predict(train, test)
        precision = precision_score(answers, said, zero_division=0)
        right = said == answers
        yield [right.mean(), precision, recall_score(answers, said), right[ids % 2 == 1].mean()]


def learning_curve(table: Table, answers: Array, strategy: str, seed: int) -> list[float]:
    """Accuracy at every hundred labels."""
    trial = simulation.halves(table, answers, seed)
    turns = simulation.turns(
        trial, STRATEGIES[strategy], budget=BUDGETS[strategy], seed=seed, kind="linear"
    )
    return [
        np.mean((fitted.probability(table[trial.test]) > 0.5) == answers[trial.test])
        for done, fitted in turns
        if fitted and done % simulation.CHECKPOINT == 0
    ]


def print_accuracy(ids: Array, texts: Array, answers: Array, table: Table) -> None:
    with gzip.open(CORPUS / "people/SentiWordNet_3.0.0.txt.gz", "rt", encoding="utf-8") as lines:
        sentiwordnet = read_sentiwordnet(lines)
    predictors = {
        "Majority": partial(majority, answers),
        "TF-IDF words and characters": partial(tf_idf, texts, answers),
        "Winnow": partial(winnow, table, answers),
        "Winnow with SentiWordNet": partial(winnow, table_of(texts, sentiwordnet), answers),
    }
    rows = [
        [name, *np.mean(list(cross_validate(predict, ids, answers)), axis=0)]
        for name, predict in predictors.items()
    ]
    headers = ["5-fold", "Accuracy", "Precision", "Recall", "Accuracy, odd ids"]
    print(tabulate(rows, headers, "github", floatfmt=".3f"), end="\n\n")


def print_curves(table: Table, answers: Array) -> None:
    rows = []
    for name in BUDGETS:
        runs = Parallel(-1)(delayed(learning_curve)(table, answers, name, seed) for seed in SEEDS)
        rows.append([name, *np.mean(runs, axis=0)])
    headers = ["Accuracy", *map(str, range(100, 1001, 100))]
    print(tabulate(rows, headers, "github", floatfmt=".4f"))


if __name__ == "__main__":
    ids, texts, answers = read_politeness()
    started = perf_counter()
    table = table_of(texts)
    print(f"{len(table) / (perf_counter() - started):,.0f} messages a second\n")
    print_accuracy(ids, texts, answers, table)
    print_curves(table, answers)
