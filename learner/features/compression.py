"""How well added text compresses after reverted and after kept text (after Itakura 2009)."""

import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from learner.features.reading import Bag, Examples, Reading
from learner.table import Array, Table

VERSION = 1
MAX_BYTES = 400
WINDOW = 1 << 15  # All that deflate can look back on.
EXAMPLE_BYTES = 60
LEARNED_NAMES = ("compression_alone", "compression_as_kept", "compression_gain")


def hash_tokens(reading: Reading) -> dict[Bag, Any]:
    return {Bag.ADDED_BYTES: list(reading.added_sample.encode()[:MAX_BYTES])}


def learn(examples: Examples) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    knowledge = {}
    for name, chosen in [("reverted", examples.reverted), ("kept", ~examples.reverted)]:
        texts = _texts(examples.table[rng.permutation(np.flatnonzero(chosen))[:5000]])
        starts = dict.fromkeys(text[:EXAMPLE_BYTES] for text in texts)
        knowledge[name] = np.frombuffer(b" ".join(starts)[:WINDOW], np.uint8)
    return knowledge


def apply(knowledge: dict[str, Any], table: Table) -> Array:
    texts = list(_texts(table))
    alone, kept, reverted = (
        np.array(list(_ratios(texts, primer)))
        for primer in (b"", knowledge["kept"].tobytes(), knowledge["reverted"].tobytes())
    )
    return np.column_stack([alone, kept, kept - reverted])


def _ratios(texts: list[bytes], primer: bytes) -> Iterator[float]:
    primed = zlib.compressobj(wbits=-15, memLevel=4, zdict=primer)
    for text in texts:
        compressor = primed.copy()
        yield len(compressor.compress(text) + compressor.flush()) / len(text) if text else 0


def _texts(table: Table) -> Iterator[bytes]:
    bag = table.bag(Bag.ADDED_BYTES)
    joined = bag.indices.astype(np.uint8).tobytes()
    return (joined[start:end] for start, end in pairwise(bag.indptr))
