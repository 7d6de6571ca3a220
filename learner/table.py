"""Items as the models see them: a row each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

# Where an item stands among the others. Never a feature: it keeps neighbours together and
# batches varied. Zero is unknown.
PLACE_FIELDS = ("id", "parent", "page", "editor", "time")
PLACE = np.dtype([(name, "<i8") for name in PLACE_FIELDS])

PRIOR = "prior"  # The column of the revert prior's log odds.

BAG_BITS = 16
BAG_SIZE = 1 << BAG_BITS
BAG_COUNT = 16


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    values: Array  # NaN where the source could not tell.
    places: Array
    # Hashed tokens in their order of appearance. A token's high bits name its bag.
    tokens: sparse.csr_array
    # Groups of columns that another source may lack, each with how often to train without it.
    optional: tuple[tuple[tuple[str, ...], float], ...] = ()
    word_bags: tuple[int, ...] = ()  # Those whose tokens a model may weigh one by one.

    @classmethod
    def of_numbers(cls, names: Sequence[str], values: Any) -> Self:
        values = np.array(values, dtype=np.float32).reshape(-1, len(names))
        tokens = token_matrix([b""] * len(values))
        return cls(tuple(names), values, np.zeros(len(values), PLACE), tokens)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Any) -> Self:
        return replace(
            self, values=self.values[rows], places=self.places[rows], tokens=self.tokens[rows]
        )

    def __add__(self, other: Self) -> Self:
        return replace(
            self,
            values=np.vstack([self.values, other.values]),
            places=np.concatenate([self.places, other.places]),
            tokens=sparse.vstack([self.tokens, other.tokens], format="csr"),
        )

    def column(self, name: str) -> Array:
        if name not in self._positions:
            return np.full(len(self), np.nan, np.float32)
        return self.values[:, self._positions[name]]

    def columns(self, names: Sequence[str]) -> Array:
        """A column that this table lacks is NaN."""
        columns = np.array([self.column(name) for name in names], np.float32)
        return columns.reshape(len(names), len(self)).T.copy()

    def with_columns(self, names: Sequence[str], values: Array) -> Self:
        joined = np.c_[self.values, values.astype(np.float32)]
        return replace(self, names=(*self.names, *names), values=joined)

    def only(self, names: Sequence[str]) -> Self:
        return replace(self, names=tuple(names), values=self.columns(names))

    def bag(self, number: int) -> sparse.csr_array:
        """One bag's tokens, still in order and with their repeats."""
        inside = np.flatnonzero(self.tokens.indices >> BAG_BITS == number)
        starts = np.searchsorted(inside, self.tokens.indptr).astype(np.int32)
        hashes = self.tokens.indices[inside] & (BAG_SIZE - 1)
        return sparse.csr_array((self.tokens.data[inside], hashes, starts), (len(self), BAG_SIZE))

    def thinned(self, rng: np.random.Generator) -> Self:
        """With optional columns hidden at random, so that a model learns to do without them."""
        values = self.values.copy()
        for names, rate in self.optional:
            values[np.outer(rng.random(len(self)) < rate, np.isin(self.names, names))] = np.nan
        return replace(self, values=values)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}


def token_matrix(rows: Sequence[bytes | memoryview]) -> sparse.csr_array:
    tokens = np.frombuffer(bytearray().join(rows), "<i4")
    starts = np.r_[0, np.cumsum([len(row) // 4 for row in rows])].astype(np.int32)
    ones = np.ones(len(tokens), np.float32)
    return sparse.csr_array((ones, tokens, starts), (len(rows), BAG_COUNT * BAG_SIZE))


def summed(bag: sparse.csr_array) -> sparse.csr_array:
    """How often each token occurs in each row."""
    counts = bag.copy()
    counts.sum_duplicates()
    return counts


def per_row(bag: sparse.csr_array, values: Array, combine: np.ufunc = np.add) -> Array:
    """Combine one value for each of a bag's tokens into one for each row. Empty rows get zero."""
    result = np.zeros(bag.shape[0])
    filled = np.flatnonzero(np.diff(bag.indptr))
    result[filled] = combine.reduceat(values.astype(float), bag.indptr[filled])
    return result


def row_means(bag: sparse.csr_array, values: Array) -> Array:
    return np.asarray(per_row(bag, values) / np.maximum(np.diff(bag.indptr), 1))
