"""Several people's votes: whom to trust, what they come to, and when to ask again.

Saving a label runs this, so it loads no scientific library.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from math import log, sqrt, tanh
from statistics import fmean
from typing import NamedTuple

Answers = Mapping[str, Hashable | None]  # None is no vote.

USUAL_RELIABILITY = 0.75  # Of someone about whom nothing is known.
PRIOR_TASKS = 4
TRUSTED = 0.8  # A verdict that is less likely than this to be right wants another opinion.
LEAST_WEIGHT = 0.01  # A vote may count for nearly nothing, but never against itself.
MOST_OPINIONS = 3
CONFIDENT = 0.9
CARELESS, FLAG_Z, FLAG_TASKS = 0.7, 2.33, 5
PASSES = 12


class Ballot(NamedTuple):
    """One task's answers by person, and its known answers if a reviewer has decided it."""

    votes: Mapping[int, Answers]
    known: Answers | None = None


class Standing(NamedTuple):
    reliability: float  # The chance that an answer is right.
    tasks_compared: int
    agreement: float  # With the decision, or else with the others' weighted vote.
    is_flagged: bool


def weight(reliability: float) -> float:
    return max(LEAST_WEIGHT, log(reliability / (1 - reliability)))


def margin(votes: Iterable[tuple[Hashable | None, float]], answer: Hashable = True) -> float:
    """The weight for an answer, less that for its strongest rival."""
    return _lead(_totals(votes), answer)


def leaders(votes: Iterable[tuple[Hashable | None, float]]) -> list[Hashable]:
    """The answer with most weight, or those that tie for it."""
    totals = _totals(votes)
    return [answer for answer in totals if _lead(totals, answer) >= 0]


def _totals(votes: Iterable[tuple[Hashable | None, float]]) -> dict[Hashable, float]:
    totals: dict[Hashable, float] = {}
    for vote, size in votes:
        if vote is not None:
            totals[vote] = totals.get(vote, 0) + size
    return totals


def _lead(totals: Mapping[Hashable, float], answer: Hashable) -> float:
    rival = max((size for other, size in totals.items() if other != answer), default=0)
    return round(totals.get(answer, 0) - rival, 9)


def is_disputed(votes: Collection[Answers]) -> bool:
    said = {pair for answers in votes for pair in answers.items() if pair[1] is not None}
    return len(said) > len({name for name, _answer in said})


def labels_wanted(votes: Sequence[tuple[Answers, float]], *, is_audit: bool, doubted: bool) -> int:
    """Under adaptive overlap, given each vote with its author's reliability."""
    least = 2 if is_audit or doubted else 1
    is_settled = all(
        _is_clear(_totals((answers.get(name), weight(trust)) for answers, trust in votes))
        for name in {name for answers, _trust in votes for name in answers}
    )
    return min(MOST_OPINIONS, max(least, len(votes) + (not is_settled)))


def _is_clear(totals: Mapping[Hashable, float]) -> bool:
    return any(_lead(totals, answer) >= weight(TRUSTED) for answer in totals)


def is_doubted(answer: bool, probability: float) -> bool:
    return (1 - probability if answer else probability) >= CONFIDENT


def standings(ballots: Iterable[Ballot]) -> dict[int, Standing]:
    """Dawid and Skene's estimate (1979), with one error rate a person."""
    compared = [ballot for ballot in ballots if ballot.known or len(ballot.votes) > 1]
    trust: dict[int, float] = defaultdict(lambda: USUAL_RELIABILITY)
    for _ in range(PASSES):
        for person, marks in _marks(compared, trust, own_vote_counts=True).items():
            trust[person] = (sum(marks) + PRIOR_TASKS * USUAL_RELIABILITY) / (
                len(marks) + PRIOR_TASKS
            )
    found = {}
    for person, marks in _marks(compared, trust, own_vote_counts=False).items():
        count, agreement = len(marks), fmean(marks)
        shortfall = (CARELESS - trust[person]) * sqrt(count / (CARELESS * (1 - CARELESS)))
        is_flagged = count >= FLAG_TASKS and shortfall > FLAG_Z
        found[person] = Standing(trust[person], count, agreement, is_flagged)
    return found


def _marks(
    ballots: Iterable[Ballot], trust: Mapping[int, float], *, own_vote_counts: bool
) -> dict[int, list[float]]:
    """For each person and task, the share of their answers that seem right."""
    marks = defaultdict(list)
    for votes, known in ballots:
        weights = {person: weight(trust[person]) for person in votes}
        names = {name for answers in votes.values() for name in answers}
        totals = {n: _totals((votes[p].get(n), weights[p]) for p in votes) for n in names}
        for person, answers in votes.items():
            own = []
            for name, answer in answers.items():
                if answer is None or (known and known.get(name) is None):
                    continue
                support = _lead(totals[name], answer)
                if known:
                    own.append(float(answer == known[name]))
                elif own_vote_counts:
                    own.append((1 + tanh(support / 2)) / 2)
                elif others := round(support - weights[person], 6):
                    own.append(float(others > 0))
            if own:
                marks[person].append(fmean(own))
    return marks


def alpha(units: Iterable[Iterable[Hashable | None]]) -> float | None:
    """Krippendorff's nominal alpha, from each task's votes. None where it is undefined."""
    totals: Counter[Hashable] = Counter()
    observed = 0.0
    for unit in units:
        counts = Counter(vote for vote in unit if vote is not None)
        if counts.total() > 1:
            totals += counts
            observed += _disagreement(counts)
    return 1 - observed / _disagreement(totals) if len(totals) > 1 else None


def _disagreement(counts: Counter[Hashable]) -> float:
    size = counts.total()
    return (size**2 - sum(count**2 for count in counts.values())) / (size - 1)
