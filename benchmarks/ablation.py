"""What each feature family and model earns: python -m benchmarks.ablation

Only development rows are used: half of pan10-words, the first 726 of rocket, and wvc07-lines.
"""

import time
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

from benchmarks import corpus
from benchmarks.real_edits import DEFAULT, in_time_order, prepared, scores_from_whole_pool
from labeling.sources.files import read_edits
from labeling.sources.listed import entry_and_diff
from learner import prior
from learner.choices import DEFAULT_FAMILIES, FAMILIES, MODELS
from learner.edits import Edit
from learner.features import FeatureSet, words
from learner.prior import History
from learner.simulation import Trial
from learner.table import PRIOR, Array, Table
from learner.threads import one_thread

HEADERS = [
    "pan10-words, prior",
    "labelled",
    "wvc07, prior",
    "labelled",
    "rocket, prior",
    "labelled",
]


def cross_validated(table: Table, answers: Array, kind: str) -> float:
    fold = np.random.default_rng(0).permutation(len(table)) % 3
    scores = np.zeros(len(table))
    for number in range(3):
        trial = Trial(
            table, answers, np.flatnonzero(fold != number), np.flatnonzero(fold == number)
        )
        scores[trial.test] = scores_from_whole_pool(trial, kind=kind)
    return float(roc_auc_score(answers, scores))


def rocket_trial() -> tuple[Trial, History]:
    """Its edits as the dump gives them, so that they have a reputation."""
    trial, moment = in_time_order("rocket", 450, corpus.ROCKET_TRAINING_ROWS)
    from_dump = corpus.history(corpus.ROCKET).table
    rows = dict(zip(from_dump.places["id"], from_dump.values, strict=True))
    both = zip(trial.table.places["id"], trial.table.values, strict=True)
    values = np.array([rows.get(rev_id, own) for rev_id, own in both])
    trial = replace(trial, table=replace(trial.table, values=values))
    return trial, corpus.history(corpus.ROCKET, corpus.ANARCHISM, before=moment)


@one_thread
def measure(
    data, features: FeatureSet, kind: str = "blend", squashing: str = "binary"
) -> list[float]:
    words.SQUASHING = squashing
    history, sets, (rocket, early) = data
    trained = prior.fit(replace(history, table=features.narrow(history.table)), features)
    figures = []
    for table, answers in sets:
        table = trained.extend(features.narrow(table))
        figures += [
            roc_auc_score(answers, table.column(PRIOR)),
            cross_validated(table, answers, kind),
        ]
    trial = prepared(rocket, early, features)
    scores = trial.table.column(PRIOR)[trial.test], scores_from_whole_pool(trial, kind=kind)
    return figures + [roc_auc_score(trial.answers[trial.test], each) for each in scores]


@one_thread
def microseconds(family: str, edits: list[Edit], history: History) -> float:
    """To read an edit and apply what was learned, beyond the reading that all families share."""
    seconds = []
    for features in (FeatureSet([family]), FeatureSet([])):
        examples = prior.Examples(history.table, history.reverted, history.weights)
        knowledge = [(each, each.learn(examples)) for each in features.learned.values()]
        start = time.process_time()
        table = features.table(map(features.extract, edits))
        for each, known in knowledge * prior.FOLDS:
            each.apply(known, table)
        seconds.append(time.process_time() - start)
    return (seconds[0] - seconds[1]) / len(edits) * 1e6


if __name__ == "__main__":
    table, answers = corpus.labelled("pan10-words")
    half = np.random.default_rng(99).permutation(len(table))[: len(table) // 2]
    sets = [(table[half], answers[half]), corpus.labelled("wvc07-lines")]
    data = corpus.history(corpus.ROCKET, corpus.ANARCHISM), sets, rocket_trial()
    variants = {"default": {}}
    for family in FAMILIES:
        name = f"{'without' if family in DEFAULT_FAMILIES else 'with'} {family}"
        variants[name] = {"features": FeatureSet({*DEFAULT_FAMILIES} ^ {family})}
    variants |= {f"{how} squashing": {"squashing": how} for how in ("arctan", "log")}
    variants |= {kind: {"kind": kind} for kind in MODELS[1:]}
    rows = Parallel(-1, max_nbytes=None)(
        delayed(measure)(data, **{"features": DEFAULT} | options) for options in variants.values()
    )
    named = [[name, *row] for name, row in zip(variants, rows, strict=True)]
    print(tabulate(named, ["ROC-AUC", *HEADERS], "github", floatfmt=".3f"))

    listed = map(entry_and_diff, read_edits(corpus.CORPUS / "edits/rocket.jsonl.xz"))
    edits = [Edit(diff, e.title, e.summary, e.timestamp, size=e.size) for e, diff in listed]
    history = corpus.history(corpus.ROCKET)
    print(
        {family: round(microseconds(family, edits, history)) for family in FAMILIES}, "µs an edit"
    )
