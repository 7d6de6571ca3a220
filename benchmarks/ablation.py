"""What each feature family and model earns.

Only development rows are used: half of pan10-words, the first 726 of rocket, and wvc07-lines.
"""

from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from sklearn.metrics import roc_auc_score

from benchmarks import corpus, markdown
from benchmarks.real_edits import DEFAULT, in_time_order, prepared, scores_from_whole_pool
from learner import prior
from learner.choices import DEFAULT_FAMILIES, FAMILIES, GENERAL_MODELS
from learner.features import FeatureSet, words
from learner.prior import History
from learner.simulation import Trial
from learner.table import PRIOR, Array, Table
from learner.threads import one_thread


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
    data, features: FeatureSet = DEFAULT, kind: str = "blend", squashing: str = "binary"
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


def variants() -> dict[str, dict[str, object]]:
    families = {
        f"{'Without' if family in DEFAULT_FAMILIES else 'With'} `{family}`": {
            "features": FeatureSet({*DEFAULT_FAMILIES} ^ {family})
        }
        for family in FAMILIES
    }
    squashings = {f"`{how}` squashing": {"squashing": how} for how in ("arctan", "log")}
    models = {f"The `{kind}` model": {"kind": kind} for kind in GENERAL_MODELS[1:]}
    return {"Default": {}} | families | squashings | models


def tables() -> str:
    table, answers = corpus.labelled("pan10-words")
    half = np.random.default_rng(99).permutation(len(table))[: len(table) // 2]
    sets = [(table[half], answers[half]), corpus.labelled("wvc07-lines")]
    data = corpus.history(corpus.ROCKET, corpus.ANARCHISM), sets, rocket_trial()
    tried = variants()
    results = Parallel(-1, max_nbytes=None)(
        delayed(measure)(data, **options) for options in tried.values()
    )
    rows = (
        [name, *markdown.pairs(figures[::2], figures[1::2])]
        for name, figures in zip(tried, results, strict=True)
    )
    return markdown.table(["", "`pan10-words`", "`wvc07`", "`rocket`"], rows)


if __name__ == "__main__":
    print(tables())
