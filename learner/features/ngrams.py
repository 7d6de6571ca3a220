"""Word bigram language models of reverted and of kept text (after Chin et al. 2010)."""

from typing import Any

import numpy as np
from scipy import sparse

from learner.features.reading import Bag, Examples, Reading, hash_words
from learner.table import BAG_SIZE, Array, Table, per_row, row_means

VERSION = 1
MAX_WORDS = 100
PAIR_BUCKETS = 1 << 18
BACK_OFF = 20  # Pseudo-counts of the unigram model in each bigram estimate.
LEARNED_NAMES = ("ngram_surprise", "ngram_ratio", "ngram_worst_ratio", "ngram_known_pairs")


def hash_tokens(reading: Reading) -> dict[Bag, Any]:
    return {Bag.ADDED_SEQUENCE: hash_words(reading.sequence[:MAX_WORDS])}


def learn(examples: Examples) -> dict[str, Any]:
    bag = examples.table.bag(Bag.ADDED_SEQUENCE)
    previous, pairs = _pairs(bag)
    knowledge = {}
    for name, chosen in [("reverted", examples.reverted), ("kept", ~examples.reverted)]:
        weights = np.repeat(examples.weights * chosen, np.diff(bag.indptr))
        counted = [(bag.indices, BAG_SIZE), (previous, BAG_SIZE), (pairs, PAIR_BUCKETS)]
        knowledge[name] = [np.bincount(x, weights, size).astype(np.float32) for x, size in counted]
    return knowledge


def apply(knowledge: dict[str, Any], table: Table) -> Array:
    bag = table.bag(Bag.ADDED_SEQUENCE)
    previous, pairs = _pairs(bag)

    def log_probability(words: Array, contexts: Array, bigrams: Array) -> Array:
        unigram = (words[bag.indices] / (words.sum() + 1) + 0.1 / BAG_SIZE) / 1.1
        seen = np.minimum(bigrams[pairs], contexts[previous])  # Buckets collide.
        return np.asarray(np.log((seen + BACK_OFF * unigram) / (contexts[previous] + BACK_OFF)))

    kept = log_probability(*knowledge["kept"])
    ratio = log_probability(*knowledge["reverted"]) - kept
    return np.column_stack(
        [
            row_means(bag, -kept),
            row_means(bag, ratio),
            per_row(bag, ratio, np.maximum),
            row_means(bag, knowledge["kept"][2][pairs] > 0),
        ]
    )


def _pairs(bag: sparse.csr_array) -> tuple[Array, Array]:
    """Each word's predecessor, which is zero at the start of an edit, and the pair's bucket."""
    previous = np.roll(bag.indices, 1).astype(np.int64)
    previous[bag.indptr[:-1][np.diff(bag.indptr) > 0]] = 0
    return previous, (previous * 40503 + bag.indices) % PAIR_BUCKETS
