"""Which labels to train on, when there are more than a round has time for.

Another example of the common answer teaches far less than one of the rare answer (King and Zeng
2001), so the common one is thinned first. Weights give each answer back its share.
"""

import numpy as np

from learner.table import Array

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def thin(ids: Array, answers: Array, most: int) -> tuple[Array, Array]:
    """The rows to keep, in order, and their weights, whose mean is 1. A NaN answer is never kept.

    The choice is by a hash of the id, so that a few more labels change few of the rows.
    """
    sides = sorted((np.flatnonzero(answers == answer) for answer in (0, 1)), key=len)
    rare = min(len(sides[0]), most // 2)
    weights = np.zeros(len(answers))
    for rows, room in zip(sides, (rare, most - rare), strict=True):
        kept = rows[np.argsort(ids[rows].astype(np.uint64) * GOLDEN)[:room]]
        weights[kept] = len(rows) / max(len(kept), 1)
    kept = np.flatnonzero(weights)
    return kept, weights[kept] * len(kept) / max(weights.sum(), 1)
