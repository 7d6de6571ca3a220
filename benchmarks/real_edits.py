"""Model quality on labelled edits, with default settings."""

from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from sklearn.metrics import roc_auc_score

from benchmarks import corpus, markdown
from learner import model, simulation
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.features import FeatureSet
from learner.prior import History
from learner.simulation import Trial
from learner.threads import one_thread

SEEDS = range(5)
DEFAULT = FeatureSet()
STATED_NGRAMS = "Character n-grams, logistic: .913"
STATED_ORES = "ORES's recipe, without user groups: .887"


def prepared(trial: Trial, history: History, features: FeatureSet = DEFAULT) -> Trial:
    history = replace(history, table=features.narrow(history.table))
    return simulation.with_prior(
        replace(trial, table=features.narrow(trial.table)), history, features
    )


@one_thread
def scores_from_whole_pool(trial: Trial, seed: int = 0, **options: str):
    pool = trial.table[trial.pool]
    labels = model.Labels(pool, trial.answers[trial.pool], revert_suggests=True)
    return model.fit(labels, pool, seed=seed, **options).probability(trial.table[trial.test])


def in_time_order(name: str, training_rows: int, all_rows: int | None = None) -> tuple[Trial, int]:
    """The trial, and the moment of its first test edit."""
    table, answers = corpus.labelled(name)
    pool, test = np.split(np.arange(all_rows or len(table)), [training_rows])
    return Trial(table, answers, pool, test), int(table.places["time"][training_rows])


def learning_curve(trial: Trial, history: History, seed: int) -> list[float]:
    trial = prepared(trial, history)
    points = simulation.replay(trial, "", STRATEGIES[DEFAULT_STRATEGY], budget=200, seed=seed)
    found = {point.labels: point.roc_auc for point in points}
    whole = roc_auc_score(trial.answers[trial.test], scores_from_whole_pool(trial, seed))
    return [found[0], found[200], whole]


def word_list_rows() -> list[list[object]]:
    history = corpus.history(corpus.ROCKET, corpus.ANARCHISM)
    trials = [simulation.halves(*corpus.labelled("pan10-words"), seed) for seed in SEEDS]
    runs = Parallel(-1, max_nbytes=None)(
        delayed(learning_curve)(trials[seed], history, seed) for seed in SEEDS
    )
    none, few, whole = np.mean(runs, axis=0)
    return [
        ["`pan10-words`", "The Anarchism and Rocket articles", "None", none],
        ["", "", 200, few],
        ["", "", "The whole pool", whole, STATED_NGRAMS],
    ]


def rocket_row() -> list[object]:
    trial, moment = in_time_order("rocket", corpus.ROCKET_TRAINING_ROWS)
    trial = prepared(trial, corpus.history(corpus.ROCKET, before=moment))
    truth = trial.answers[trial.test]
    return [
        f"`rocket`, the last {len(trial.test)}",
        "Rocket, up to the first test edit",
        f"The first {len(trial.pool)}",
        np.mean([roc_auc_score(truth, scores_from_whole_pool(trial, seed)) for seed in SEEDS]),
        STATED_ORES,
    ]


def tables() -> str:
    headers = ["Data", "History for the prior", "Labels", "ROC-AUC", "Stated baseline"]
    return markdown.table(headers, [*word_list_rows(), rocket_row()])


if __name__ == "__main__":
    print(tables())
