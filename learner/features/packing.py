"""The stored form of an item's features, which is the same for every kind of item."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from learner.table import BAG_BITS, PLACE, PLACE_FIELDS, PRIOR, Table, token_matrix

NOWHERE = (0,) * len(PLACE_FIELDS)


class Measures(NamedTuple):
    values: Sequence[float | None]  # What the source lacks is None, never 0.
    bags: Mapping[Any, Any] = {}  # Hashes below `BAG_SIZE`, by a number below `BAG_COUNT`.


class Features(ABC):
    version: str  # Stored features of another version are made again.
    names: tuple[str, ...]
    families: tuple[str, ...] = ()
    learned_names: tuple[str, ...] = ()  # The columns that a revert prior adds.
    optional: tuple[tuple[tuple[str, ...], float], ...] = ()
    word_bags: tuple[int, ...] = ()

    @abstractmethod
    def read(self, facts: Any) -> Measures: ...

    def extract(self, facts: Any, place: Sequence[int] = NOWHERE) -> bytes:
        values, bags = self.read(facts)
        parts = [np.array(place, "<i8"), np.array(values, "<f4")]
        parts += [np.asarray(hashes, "<i4") | bag << BAG_BITS for bag, hashes in bags.items()]
        return b"".join(part.tobytes() for part in parts)

    def table(self, packed: Iterable[bytes | memoryview]) -> Table:
        rows = list(packed)
        layout = np.dtype([("place", PLACE), ("values", "<f4", (len(self.names),))])
        heads = np.frombuffer(b"".join(row[: layout.itemsize] for row in rows), layout)
        tokens = token_matrix([row[layout.itemsize :] for row in rows])
        values, places = heads["values"].copy(), heads["place"].copy()
        return Table(self.names, values, places, tokens, self.optional, self.word_bags)

    def named_values(self, packed: bytes) -> dict[str, float | None]:
        values = self.table([packed]).values[0].tolist()
        return {name: None if isnan(v) else v for name, v in zip(self.names, values, strict=True)}

    def narrow(self, table: Table) -> Table:
        """Without the columns and words of other families."""
        wanted = {*self.names, *self.learned_names, PRIOR}
        table = table.only([name for name in table.names if name in wanted])
        return replace(table, word_bags=self.word_bags)
