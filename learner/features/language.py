"""Pronouns, and the bad and informal words that a wiki's own reverts point to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from learner.features.reading import Bag, Examples, Reading, hash_words, share
from learner.table import BAG_SIZE, Array, Table, per_row, row_means, summed

VERSION = 1
# First and second person, which an encyclopedia avoids. Other languages' are learned as informal.
PRONOUNS = frozenset(
    """
    i me my mine myself we us our you your yours u ur im
    ich mich mir mein meine wir du dich dir dein deine
    je moi mon nous tu toi vous  yo mi tú nosotros usted  eu você  io  ik jij
    minä mä sinä sä  я мы ты вы меня тебя  أنا أنت نحن  मैं तुम  我 你 私 僕 俺 나 너
    """.split()  # noqa: SIM905
)
MIN_USES = 3
# The least odds of being reverted, relative to any edit's.
KINDS = {"bad": 12, "informal": 4}


class Features(NamedTuple):
    pronouns: int
    pronoun_share: float


NAMES = Features._fields
LEARNED_NAMES = (
    *("bad_words_added", "bad_words_removed", "informal_share", "worst_word", "best_word"),
    *("mean_word_odds", "unknown_words_added", "unknown_words_removed", "word_familiarity"),
)


def measure(reading: Reading) -> Features:
    count = sum(word.lower() in PRONOUNS for word in reading.added_words)
    return Features(count, share(count, len(reading.added_words)))


def hash_tokens(reading: Reading) -> dict[Bag, Any]:
    return {
        Bag.ADDED_WORDS: hash_words(reading.added_words),
        Bag.REMOVED_WORDS: hash_words(reading.removed_words),
    }


def learn(examples: Examples) -> dict[str, Any]:
    uses = summed(examples.table.bag(Bag.ADDED_WORDS)).sign().T
    reverted, weights = examples.reverted, examples.weights
    bad, good = uses @ (weights * reverted), uses @ (weights * ~reverted)
    usual = weights @ reverted / weights.sum()
    odds = ((bad + usual) / (good + 1 - usual)) / (usual / (1 - usual))
    kinds = np.zeros(BAG_SIZE, np.int8)
    for number, least in reversed(list(enumerate(KINDS.values(), 1))):
        kinds[(odds >= least) & (uses @ reverted.astype(float) >= MIN_USES)] = number
    for number, kind in enumerate(KINDS, 1):
        listed = hash_words(examples.listed_words.get(kind, ()))
        kinds[listed], odds[listed] = number, np.maximum(odds[listed], KINDS[kind])
    familiarity = np.log1p(uses @ (~reverted).astype(float))
    return {
        "log_odds": np.log(odds).astype(np.float32),
        "familiarity": familiarity.astype(np.float32),
        "kinds": kinds,
    }


def apply(knowledge: dict[str, Any], table: Table) -> Array:
    added, removed = table.bag(Bag.ADDED_WORDS), table.bag(Bag.REMOVED_WORDS)
    kinds, familiarity = knowledge["kinds"], knowledge["familiarity"]
    log_odds = knowledge["log_odds"][added.indices]
    return np.column_stack(
        [
            per_row(added, kinds[added.indices] == 1),
            per_row(removed, kinds[removed.indices] == 1),
            row_means(added, kinds[added.indices] == 2),
            per_row(added, log_odds, np.maximum),
            per_row(added, log_odds, np.minimum),
            row_means(added, log_odds),
            row_means(added, familiarity[added.indices] == 0),
            row_means(removed, familiarity[removed.indices] == 0),
            row_means(added, familiarity[added.indices]),
        ]
    )


def sort_words(knowledge: dict[str, Any], words: Sequence[str]) -> dict[str, list[str]]:
    """Which of these words are bad and which informal, worst first."""
    hashes = hash_words(words)
    ranked = np.argsort(-knowledge["log_odds"][hashes], kind="stable")
    kinds = knowledge["kinds"][hashes]
    return {
        kind: [words[row] for row in ranked if kinds[row] == number]
        for number, kind in enumerate(KINDS, 1)
    }
