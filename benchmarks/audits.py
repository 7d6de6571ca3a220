"""Coverage and width of the audit's intervals.

Each replay deals new reverts, a new pool and a new partition, and draws with the live weights.
"""

from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from benchmarks import corpus, markdown
from learner import auditing, evaluation, model, sampling
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.estimators import safe_logit
from learner.evaluation import Audit, Evidence
from learner.loop import take_turn
from learner.threads import one_thread

AUDIT_LABELS, POOL_SIZE, SKIPPED = 400, 20_000, 0.05
REPLAYS = 500
FIGURES = {
    "rate": "Damage rate",
    "recall": "Recall",
    "precision": "Precision",
    "roc_auc": "ROC-AUC",
    "pr_auc": "PR-AUC",
}


@dataclass(frozen=True)
class Wiki:
    """The edits that no model was trained on, and two models' scores for them."""

    answers: np.ndarray
    early: np.ndarray
    scores: np.ndarray
    threshold: float

    def figures(self, rows=slice(None)) -> dict[str, float]:
        answers, scores = self.answers[rows], self.scores[rows]
        flagged = scores >= self.threshold
        return {
            "rate": answers.mean(),
            "recall": flagged[answers].mean(),
            "precision": answers[flagged].mean(),
            "roc_auc": roc_auc_score(answers, scores),
            "pr_auc": average_precision_score(answers, scores),
        }


@one_thread
def learn(seed: int) -> tuple[Wiki, Wiki]:
    """After 600 active labels: the wiki, and those labels with cross-validated scores."""
    table, answers = corpus.labelled("pan10-features")
    pool = np.random.default_rng(seed).permutation(len(table))[:10_000]
    labelled, models = pool[:0], {}
    for count in range(0, 601, 20):
        rest = np.setdiff1d(pool, labelled)
        known = {"q": model.Labels(table[labelled], answers[labelled])}
        turn = take_turn(
            known, table[rest], strategy=STRATEGIES[DEFAULT_STRATEGY], count=20, seed=count
        )
        models[count] = turn.models.get("q")
        labelled = labelled if count == 600 else np.r_[labelled, rest[turn.order]]
    others = np.setdiff1d(np.arange(len(table)), labelled)
    early, scores = (models[count].probability(table[others]) for count in (100, 600))
    threshold = np.quantile(scores[answers[others]], 0.3)

    crossed = np.zeros(len(labelled))
    for train, test in StratifiedKFold(5).split(labelled, answers[labelled]):
        fitted = model.fit(
            model.Labels(table[labelled[train]], answers[labelled[train]]), table[pool]
        )
        crossed[test] = fitted.probability(table[labelled[test]])
    return Wiki(answers[others], early, scores, threshold), Wiki(
        answers[labelled], crossed, crossed, threshold
    )


@one_thread
def replay(wiki: Wiki, seed: int, *, with_reverts: bool) -> dict[str, evaluation.Estimate]:
    rng, count = np.random.default_rng(seed), len(wiki.answers)
    reverted = (rng.random(count) < np.where(wiki.answers, 0.89, 0.1)) & with_reverts
    rates = sampling.pool_rates(
        reverted=reverted.sum(), others=(~reverted).sum(), size=POOL_SIZE, reverted_share=0.5
    )
    pooled = np.where(reverted, *rates)
    rows = np.flatnonzero(rng.random(count) < pooled * sampling.AUDIT_PARTITION_SHARE)
    known = reverted[rows] if with_reverts else np.full(len(rows), np.nan)
    trained = rng.choice(count, 600)
    evidence = auditing.revert_evidence(
        reverted[trained] * 1.0, wiki.answers[trained], np.ones(600), True
    )

    # A quarter of the labels are drawn by an early model's weights, as in a campaign.
    lots, chance, drawn = rng.random(len(rows)), np.zeros(len(rows)), np.zeros(len(rows), bool)
    for scores, total in [(wiki.early, AUDIT_LABELS / 4), (wiki.scores, AUDIT_LABELS)]:
        hindsight = auditing.with_hindsight(safe_logit(scores[rows]), known, evidence)
        weights = auditing.draw_weights(hindsight, 1 / pooled[rows])
        keys = np.where(drawn, np.inf, lots / weights)
        threshold = np.sort(keys)[round(total / (1 - SKIPPED)) - drawn.sum()]
        drawn |= keys < threshold
        chance = np.vectorize(sampling.draw_probability)(chance, weights, threshold)
    answered = drawn & (rng.random(len(rows)) >= SKIPPED)

    answers, scores = np.where(answered, wiki.answers[rows], np.nan), wiki.scores[rows]
    audit = Audit(answers, 1 / pooled[rows], chance * answered.sum() / drawn.sum())
    found = Evidence.of(audit, np.column_stack([safe_logit(scores), known]), seed)
    cut = found.at(scores, np.array([wiki.threshold]))
    areas = {name: evaluation.proportion(each) for name, each in found.areas(scores).items()}
    return {
        "rate": found.rate(),
        "recall": cut["recall"][0],
        "precision": cut["precision"][0],
        **areas,
    }


def uniform_variances(wiki: Wiki) -> dict[str, float]:
    """Of each figure, times the size of a uniform sample."""
    rng, size = np.random.default_rng(0), 2000
    samples = [wiki.figures(rng.choice(len(wiki.answers), size)) for _ in range(1500)]
    return {name: size * np.var([each[name] for each in samples]) for name in FIGURES}


def replayed(wiki: Wiki, uniform: dict[str, float], *, with_reverts: bool) -> list[list[object]]:
    """Each figure's mean estimate, its coverage, and its labels over a uniform sample's."""
    runs = Parallel(-1)(
        delayed(replay)(wiki, seed, with_reverts=with_reverts) for seed in range(REPLAYS)
    )
    means, coverages, costs = [], [], []
    for name, truth in wiki.figures().items():
        value, low, high = np.array([run[name] for run in runs]).T
        labels_for_same_width = uniform[name] * (2 * evaluation.Z / np.mean(high - low)) ** 2
        means.append(value.mean())
        coverages.append(f"{np.mean((low <= truth) & (truth <= high)):.1%}")
        costs.append(f"{AUDIT_LABELS / labels_for_same_width:.2f}")
    return [means, coverages, costs]


def tables() -> str:
    wiki, active = learn(seed=0)
    uniform = uniform_variances(wiki)
    means, coverages, costs = replayed(wiki, uniform, with_reverts=True)
    _, plain_coverages, plain_costs = replayed(wiki, uniform, with_reverts=False)
    rows = [
        ["True value", *wiki.figures().values()],
        ["Cross-validation on the active labels", *active.figures().values()],
        ["The audit's mean estimate", *means],
        ["95% intervals that cover the truth", *coverages],
        ["… without reverts", *plain_coverages],
        ["Labels for one interval width, over a uniform sample's", *costs],
        ["… without reverts", *plain_costs],
    ]
    return markdown.table(["", *FIGURES.values()], rows)


if __name__ == "__main__":
    print(tables())
