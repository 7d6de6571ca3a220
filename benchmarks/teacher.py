"""Whether a hindsight model is worth having as a teacher.

The teacher sees each edit's revert and the reverter's summary, learns from a few labels, and
labels all of history. The prior then learns from those in place of the reverts.
"""

from dataclasses import replace

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.metrics import roc_auc_score

from benchmarks import corpus, markdown
from benchmarks.real_edits import DEFAULT, in_time_order, prepared, scores_from_whole_pool
from labeling.sources.choices import choose
from labeling.sources.dumps import read_revisions
from labeling.sources.sampling import PoolRules
from learner import model
from learner.threads import one_thread

SUMMARY_BUCKETS = 32


def hindsight(moment: int) -> dict[int, list[float]]:
    revisions = (each for path in corpus.dumps(corpus.ROCKET) for each in read_revisions(path))
    found = choose("enwiki", (each for each in revisions if each.timestamp < moment), PoolRules())
    hasher = HashingVectorizer(n_features=SUMMARY_BUCKETS, alternate_sign=False)
    summaries = hasher.transform(entry.revert_summary for entry in found.entries).toarray()
    return {
        entry.rev_id: [
            entry.outcome.reverted_for_damage,
            ((entry.outcome.reverted_at or entry.timestamp) - entry.timestamp).total_seconds(),
            *summary,
        ]
        for entry, summary in zip(found.entries, summaries, strict=True)
    }


@one_thread
def tables() -> str:
    whole, moment = in_time_order("rocket", 450, corpus.ROCKET_TRAINING_ROWS)
    history, outcomes = corpus.history(corpus.ROCKET, before=moment), hindsight(moment)
    names = [f"hindsight {number}" for number in range(2 + SUMMARY_BUCKETS)]

    def with_hindsight(table):
        unknown = [np.nan] * len(names)
        values = np.array([outcomes.get(rev_id, unknown) for rev_id in table.places["id"]], float)
        return DEFAULT.narrow(table).with_columns(names, values)

    rows = []
    for count in (30, 100, 450):
        figures = []
        for seed in range(5):
            trial = replace(whole, pool=np.random.default_rng(seed).permutation(whole.pool)[:count])
            labels = model.Labels(
                with_hindsight(trial.table[trial.pool]), trial.answers[trial.pool]
            )
            past = with_hindsight(history.table)
            taught = model.fit(labels, past, seed=seed).probability(past) > 0.5
            students = (prepared(trial, h) for h in (history, replace(history, reverted=taught)))
            truth = trial.answers[trial.test]
            figures.append(
                [roc_auc_score(truth, scores_from_whole_pool(s, seed)) for s in students]
            )
        rows.append([count, *np.mean(figures, axis=0)])
    return markdown.table(["Labels", "A prior from reverts", "From the teacher"], rows)


if __name__ == "__main__":
    print(tables())
