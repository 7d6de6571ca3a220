"""The message model on the Stanford Politeness Corpus.

Settings were chosen on the rows with even ids and on those with no label, so accuracy on the odd
ids is shown too.
"""

import gzip
import json
import lzma
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline, make_union

from benchmarks import corpus, markdown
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
    with lzma.open(corpus.file("people/politeness.jsonl.xz")) as lines:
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


def accuracy_table(ids: Array, texts: Array, answers: Array, table: Table) -> str:
    with gzip.open(corpus.file("people/SentiWordNet_*.gz"), "rt", encoding="utf-8") as lines:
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
    return markdown.table(["", "Accuracy", "Precision", "Recall", "Accuracy, odd ids"], rows)


def curves_table(table: Table, answers: Array) -> str:
    rows = []
    for name in BUDGETS:
        runs = Parallel(-1)(delayed(learning_curve)(table, answers, name, seed) for seed in SEEDS)
        rows.append([f"Accuracy, `{name}`", *np.mean(runs, axis=0)])
    return markdown.table(["Labels", *range(100, max(BUDGETS.values()) + 1, 100)], rows)


def tables() -> str:
    ids, texts, answers = read_politeness()
    table = table_of(texts)
    return markdown.paragraphs(
        accuracy_table(ids, texts, answers, table), curves_table(table, answers)
    )


if __name__ == "__main__":
    print(tables())
