"""From scores to an order that is worth a volunteer's time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from learner.features.reading import Bag
from learner.table import Array, Table, summed

BATCH = 20
PER_EDITOR, PER_PAGE = 2, 4  # In one batch, while others are waiting.
CONSIDERED = 5  # Times as many rows as are wanted.
TWIN_OVERLAP = 0.8


def best_first(scores: Array, rng: np.random.Generator) -> Array:
    return np.lexsort((rng.random(len(scores)), -scores))


def take_turns(orders: Sequence[Array]) -> Array:
    """Each order's first row, then each one's second, and so on, without repeats."""
    turns = np.concatenate([np.arange(len(order)) for order in orders])
    merged = np.concatenate(orders)[np.argsort(turns, kind="stable")]
    return np.asarray(merged[np.sort(np.unique(merged, return_index=True)[1])])


def cold_start(pool: Table, suspect: Array | None, rng: np.random.Generator) -> Array:
    """With no model: suspect and other rows in turn, so that both answers soon appear."""
    order = rng.permutation(len(pool))
    if suspect is None:
        return order
    return take_turns([order[suspect[order]], order[~suspect[order]]])


def spread(order: Array, pool: Table, count: int) -> Array:
    """The first `count` rows, but with near-duplicates and floods put off to later batches."""
    considered = order[: max(count, BATCH) * CONSIDERED]
    table = pool[considered]
    words = [set(row) for row in _word_rows(table)]
    values = [row.tobytes() for row in table.values]
    editors, pages = table.places["editor"].tolist(), table.places["page"].tolist()
    # A pool of few pages cannot be spread over many.
    per_page = max(PER_PAGE, 2 * BATCH // max(len(set(pages)), 1))

    waiting = list(range(len(considered)))
    chosen: list[int] = []
    while waiting and len(chosen) < count:
        batch: list[int] = []
        by_editor: Counter[int] = Counter()
        by_page: Counter[int] = Counter()
        for row in waiting[: BATCH * CONSIDERED]:
            flooded = by_editor[editors[row]] >= PER_EDITOR or by_page[pages[row]] >= per_page
            if flooded or any(
                values[row] == values[other] or _overlap(words[row], words[other])
                for other in batch
            ):
                continue
            batch.append(row)
            by_editor[editors[row]] += bool(editors[row])
            by_page[pages[row]] += bool(pages[row])
            if len(batch) == BATCH:
                break
        chosen += batch
        for row in batch:
            waiting.remove(row)
    return np.asarray(considered[chosen[:count]])


def _word_rows(table: Table) -> list[list[int]]:
    added, removed = (summed(table.bag(bag)) for bag in (Bag.ADDED_WORDS, Bag.REMOVED_WORDS))
    return list(sparse.hstack([added, removed], format="lil").rows)


def _overlap(first: set[int], second: set[int]) -> bool:
    shared = len(first & second)
    return shared > TWIN_OVERLAP * (len(first) + len(second) - shared)
