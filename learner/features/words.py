"""Hashed words added, removed and in the summary, under logistic models (after Belani 2010)."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

import numpy as np
from scipy import sparse

from learner.features.reading import (
    SECTION_MARK,
    Bag,
    Examples,
    Reading,
    hash_runs,
    hash_words,
    words_of,
)
from learner.table import Array, Table, per_row, summed

VERSION = 1
LETTERS_LENGTH = 300
SQUASHING = "binary"

ADDED = (Bag.ADDED_WORDS, Bag.ADDED_LETTERS)
SUMMARY = (Bag.SUMMARY_WORDS, Bag.SUMMARY_LETTERS)
CHANGE = (*ADDED, Bag.ADDED_SHAPES, Bag.REMOVED_WORDS)
MODELS = {
    "added_words_score": ADDED,
    "added_shapes_score": (Bag.ADDED_SHAPES,),
    "removed_words_score": (Bag.REMOVED_WORDS,),
    "summary_words_score": SUMMARY,
    "all_words_score": (*CHANGE, *SUMMARY),
}
LEARNED_NAMES = tuple(MODELS)
OPTIONAL = ((("summary_words_score", "all_words_score"), 0.1),)

ASCII_SHAPES = str.maketrans(
    ascii_uppercase + ascii_lowercase + digits, "A" * 26 + "a" * 26 + "0" * 10
)
OTHER_LETTER, LONG_RUN = re.compile(r"[^\W\x00-\x7f]"), re.compile(r"(.)\1\1+")


def hash_tokens(reading: Reading) -> dict[Bag, Any]:
    edit, summary = reading.edit, reading.summary or ""
    topic = " ".join([edit.title or "", *SECTION_MARK.findall(edit.summary or "")])
    return {
        Bag.ADDED_WORDS: hash_words(reading.added_words),
        Bag.REMOVED_WORDS: hash_words(reading.removed_words),
        Bag.SUMMARY_WORDS: hash_words(words_of(summary)),
        Bag.TOPIC_WORDS: hash_words(words_of(topic)),
        Bag.ADDED_LETTERS: _letters(" ".join(reading.added_words).lower(), (2, 3, 4)),
        Bag.SUMMARY_LETTERS: _letters(summary.lower(), (3,)),
        Bag.ADDED_SHAPES: _letters(_shapes(reading.added[:LETTERS_LENGTH]), (2, 3, 4)),
    }


def squash(counts: Array, how: str, largest: float) -> Array:
    """Belani's three ways into [0, 1]. `largest` is the highest count seen in training."""
    if how == "arctan":
        return np.asarray(np.arctan(counts) * 2 / np.pi)
    if how == "log":
        return np.asarray(np.minimum(np.log1p(counts) / np.log1p(largest), 1))
    return (counts > 0).astype(counts.dtype)


def vectors(table: Table, bags: Iterable[int], largest: float = 100) -> dict[int, Any]:
    """Each bag as rows of unit length, so that a long edit weighs no more than a short one."""
    found = {}
    for bag in bags:
        counts = summed(table.bag(bag))
        counts.data = squash(counts.data, SQUASHING, largest)
        lengths = np.sqrt(per_row(counts, counts.data**2))
        counts.data /= np.repeat(lengths, np.diff(counts.indptr))
        found[bag] = counts
    return found


def learn(examples: Examples) -> dict[str, Any]:
    from sklearn.linear_model import LogisticRegression  # Slow to load, and imports never need it.

    largest = float(summed(examples.table.bag(Bag.ADDED_WORDS)).data.max(initial=1))
    found = vectors(examples.table, MODELS["all_words_score"], largest)
    knowledge: dict[str, Any] = {"largest": largest}
    for name, bags in MODELS.items():
        model = LogisticRegression(solver="liblinear", dual=True, random_state=0, max_iter=1000)
        features = sparse.hstack([found[bag] for bag in bags], format="csr")
        model.fit(features, examples.reverted, sample_weight=examples.weights)
        knowledge[name] = model.coef_.astype(np.float32).reshape(len(bags), -1)
    return knowledge


def apply(knowledge: dict[str, Any], table: Table) -> Array:
    found = vectors(table, MODELS["all_words_score"], knowledge["largest"])
    scores = np.column_stack(
        [
            sum(found[bag] @ weights for bag, weights in zip(bags, knowledge[name], strict=True))
            for name, bags in MODELS.items()
        ]
    )
    if "summary_length" in table.names:  # An unknown summary is not an empty one.
        scores[np.isnan(table.column("summary_length")), -2:] = np.nan
    return scores


def _letters(text: str, lengths: tuple[int, ...]) -> Any:
    return hash_runs(f" {text[:LETTERS_LENGTH]} ", lengths) if text else []


def _shapes(text: str) -> str:
    """“Terns, 1901!” is “Aaa, 00!”."""
    text = OTHER_LETTER.sub(lambda m: "A" if m[0].isupper() else "a", text.translate(ASCII_SHAPES))
    return LONG_RUN.sub(r"\1\1", text)
