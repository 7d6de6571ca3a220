"""Adaptive overlap against three fixed labels.

Simulated volunteers judge the tasks that the live loop chooses from pan10-features. Nobody reviews,
and there is no gold. The fixed arms judge the same tasks.
"""

import random
from collections import Counter

import numpy as np
from joblib import Parallel, delayed

from benchmarks import corpus, markdown
from learner import crowd, model
from learner.acquisition import STRATEGIES
from learner.choices import DEFAULT_STRATEGY
from learner.loop import take_turn
from learner.threads import one_thread

ACCURACIES = (0.97, 0.95, 0.92, 0.9, 0.85, 0.75, 0.15)
HOSTILE, UNSURE = len(ACCURACIES) - 1, 0.03
ROUNDS, TRAINING, AUDIT, POOL = 15, 40, 10, 4000
SEEDS = range(5)


class Campaign:
    def __init__(self, truth: np.ndarray, seed: int) -> None:
        self.truth, self.random = truth, random.Random(seed)
        self.votes: dict[int, dict[int, crowd.Answers]] = {}
        self.standings: dict[int, crowd.Standing] = {}
        self.labels: Counter[int] = Counter()
        self.flagged_at: dict[int, int] = {}

    def ask(self, task: int) -> None:
        votes = self.votes.setdefault(task, {})
        person = self.random.choice([p for p in range(len(ACCURACIES)) if p not in votes])
        answer = bool(self.truth[task]) == (self.random.random() < ACCURACIES[person])
        votes[person] = {"q": None if self.random.random() < UNSURE else answer}
        self.labels[person] += 1

    def trusted(self, task: int) -> list[tuple[crowd.Answers, float]]:
        usual = (crowd.USUAL_RELIABILITY,)
        return [(said, self.standings.get(p, usual)[0]) for p, said in self.votes[task].items()]

    def ask_until_settled(self, task: int, **situation: bool) -> None:
        while len(self.votes.setdefault(task, {})) < crowd.labels_wanted(
            self.trusted(task), **situation
        ):
            self.ask(task)

    def update(self) -> None:
        self.standings = crowd.standings(map(crowd.Ballot, self.votes.values()))
        for person, standing in self.standings.items():
            if standing.is_flagged:
                self.flagged_at.setdefault(person, self.labels[person])

    def verdict(self, task: int, *, weighted: bool) -> bool:
        votes = self.trusted(task)
        return crowd.margin((v["q"], crowd.weight(r) if weighted else 1) for v, r in votes) > 0

    def accuracy(self, *, weighted: bool) -> float:
        return np.mean([self.verdict(t, weighted=weighted) == self.truth[t] for t in self.votes])


@one_thread
def run(table, truth: np.ndarray, seed: int) -> list[float]:
    order = np.random.default_rng(seed).permutation(len(table))
    pool, audits = order[:POOL], order[POOL:].tolist()
    adaptive, trained, audited, doubted = Campaign(truth, seed), [], [], set()
    for number in range(ROUNDS + 1):
        rows, rest = np.array(trained, int), np.setdiff1d(pool, trained)
        answers = np.array([adaptive.verdict(task, weighted=True) for task in trained], bool)
        turn = take_turn(
            {"q": model.Labels(table[rows], answers)},
            table[rest],
            strategy=STRATEGIES[DEFAULT_STRATEGY],
            count=TRAINING,
            seed=number,
        )
        if fitted := turn.models.get("q"):
            doubts = list(map(crowd.is_doubted, answers, fitted.probability(table[rows])))
            doubted = set(rows[doubts].tolist())
        if number < ROUNDS:
            trained += rest[turn.order].tolist()
            audited += [audits.pop() for _ in range(AUDIT)]
        for task in trained:
            adaptive.ask_until_settled(task, is_audit=False, doubted=task in doubted)
        for task in audited:
            adaptive.ask_until_settled(task, is_audit=True, doubted=False)
        adaptive.update()

    fixed = Campaign(truth, seed + 1000)
    for task in [*adaptive.votes] * 3:
        fixed.ask(task)
    fixed.update()
    return [
        adaptive.labels.total() / len(adaptive.votes),
        adaptive.accuracy(weighted=True),
        fixed.accuracy(weighted=True),
        fixed.accuracy(weighted=False),
        adaptive.flagged_at.get(HOSTILE, np.inf),
        len(adaptive.flagged_at.keys() - {HOSTILE}),
    ]


def tables() -> str:
    data = corpus.labelled("pan10-features")
    runs = Parallel(-1)(delayed(run)(*data, seed) for seed in SEEDS)
    labels, adaptive, weighted, majority, flagged_at, wronged = np.transpose(runs)
    rows = [
        ["Three labels, by majority", 3, f"{majority.mean():.1%}"],
        ["Adaptive", f"{labels.mean():.2f}", f"{adaptive.mean():.1%}"],
        ["Three labels, weighted", 3, f"{weighted.mean():.1%}"],
    ]
    return markdown.paragraphs(
        markdown.table(["", "Labels a task", "Verdicts that are right"], rows),
        f"The hostile volunteer was flagged after {markdown.span(flagged_at)} labels. "
        f"Others flagged, in all runs: {wronged.sum():.0f}.",
    )


if __name__ == "__main__":
    print(tables())
