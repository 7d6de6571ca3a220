"""Feature families, a module each.

A family measures an edit on its own, or hashes it into bags of tokens, or both. From the bags it
may learn further features, given a wiki's reverts.
"""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from learner.choices import DEFAULT_FAMILIES, FAMILIES
from learner.edits import Edit
from learner.features import (
    compression,
    language,
    metadata,
    ngrams,
    reputation,
    shape,
    stylometry,
    words,
)
from learner.features.packing import Features, Measures
from learner.features.reading import Bag, Examples, Reading
from learner.table import Array, Table

Knowledge = dict[str, Any]  # Arrays and bytes only, so that it can be stored without a pickle.


class Family(Protocol):
    VERSION: int

    @property
    def NAMES(self) -> tuple[str, ...]: ...
    def measure(self, reading: Reading) -> Sequence[float | None]: ...


class LearnedFamily(Protocol):
    VERSION: int

    @property
    def LEARNED_NAMES(self) -> tuple[str, ...]: ...
    def hash_tokens(self, reading: Reading) -> dict[Bag, Any]: ...
    def learn(self, examples: Examples) -> Knowledge: ...
    def apply(self, knowledge: Knowledge, table: Table) -> Array: ...


FIXED: dict[str, Family] = {
    "metadata": metadata,
    "shape": shape,
    "language": language,
    "reputation": reputation,
}
LEARNED: dict[str, LearnedFamily] = {
    "words": words,
    "language": language,
    "ngrams": ngrams,
    "compression": compression,
    "stylometry": stylometry,
}
OPTIONAL = (*metadata.OPTIONAL, *shape.OPTIONAL, *words.OPTIONAL, *reputation.OPTIONAL)
WORD_BAGS = (*words.CHANGE, *words.SUMMARY, Bag.TOPIC_WORDS)


class FeatureSet(Features):
    """Some families of an edit's features."""

    optional = OPTIONAL

    def __init__(self, families: Collection[str] = DEFAULT_FAMILIES) -> None:
        self.families = tuple(name for name in FAMILIES if name in families)
        self.fixed = [FIXED[name] for name in self.families if name in FIXED]
        self.learned = {name: LEARNED[name] for name in self.families if name in LEARNED}
        self.names = tuple(name for family in self.fixed for name in family.NAMES)
        self.learned_names = tuple(n for f in self.learned.values() for n in f.LEARNED_NAMES)
        self.word_bags = WORD_BAGS if "words" in self.families else ()
        self.version = "".join(
            f"{name[:2]}{(FIXED.get(name) or LEARNED[name]).VERSION}" for name in self.families
        )

    def read(self, edit: Edit) -> Measures:
        reading = Reading(edit)
        return Measures(
            [value for family in self.fixed for value in family.measure(reading)],
            {k: v for f in self.learned.values() for k, v in f.hash_tokens(reading).items()},
        )
