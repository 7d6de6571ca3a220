"""Feature families, a module each.

A family measures an edit on its own, or hashes it into bags of tokens, or both. From the bags it
may learn further features, given a wiki's reverts.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import isnan
from typing import Any, Protocol

import numpy as np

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
from learner.features.reading import Bag, Examples, Reading
from learner.table import BAG_BITS, PLACE, PLACE_FIELDS, PRIOR, Array, Table, token_matrix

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


class FeatureSet:
    """Some families, and the stored form of what they read from an edit."""

    def __init__(self, families: Collection[str] = DEFAULT_FAMILIES) -> None:
        self.families = tuple(name for name in FAMILIES if name in families)
        self.fixed = [FIXED[name] for name in self.families if name in FIXED]
        self.learned = {name: LEARNED[name] for name in self.families if name in LEARNED}
        self.names = tuple(name for family in self.fixed for name in family.NAMES)
        self.learned_names = tuple(n for f in self.learned.values() for n in f.LEARNED_NAMES)
        self.version = "".join(
            f"{name[:2]}{(FIXED.get(name) or LEARNED[name]).VERSION}" for name in self.families
        )

    def extract(self, edit: Edit, place: Sequence[int] = (0,) * len(PLACE_FIELDS)) -> bytes:
        """The place, the values and the tokens, packed. What the source lacks is NaN, never 0."""
        reading = Reading(edit)
        values = [value for family in self.fixed for value in family.measure(reading)]
        bags = {k: v for f in self.learned.values() for k, v in f.hash_tokens(reading).items()}
        parts = [np.array(place, "<i8"), np.array(values, "<f4")]
        parts += [np.asarray(hashes, "<i4") | bag << BAG_BITS for bag, hashes in bags.items()]
        return b"".join(part.tobytes() for part in parts)

    def named_values(self, packed: bytes) -> dict[str, float | None]:
        values = self.table([packed]).values[0].tolist()
        return {name: None if isnan(v) else v for name, v in zip(self.names, values, strict=True)}

    def narrow(self, table: Table) -> Table:
        """Without the columns and words of other families."""
        wanted = {*self.names, *self.learned_names, PRIOR}
        table = table.only([name for name in table.names if name in wanted])
        return replace(table, reads_words="words" in self.families)

    def table(self, packed: Iterable[bytes | memoryview]) -> Table:
        rows = list(packed)
        layout = np.dtype([("place", PLACE), ("values", "<f4", (len(self.names),))])
        heads = np.frombuffer(b"".join(row[: layout.itemsize] for row in rows), layout)
        tokens = token_matrix([row[layout.itemsize :] for row in rows])
        return Table(
            self.names,
            heads["values"].copy(),
            heads["place"].copy(),
            tokens,
            OPTIONAL,
            reads_words="words" in self.families,
        )
