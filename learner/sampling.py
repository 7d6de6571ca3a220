"""Draws that depend only on an item's identity, so every import and campaign agrees on them."""

from hashlib import blake2b

AUDIT_PARTITION_SHARE = 0.2


def lot(wiki: str, key: int | str) -> float:
    """The item's permanent random number: it is in a sample if this is below the sample's rate.

    An item that several samples cover therefore has the highest of their rates as its probability.
    """
    return _uniform(f"sample:{wiki}:{key}")


def in_audit_partition(wiki: str, key: int | str) -> bool:
    return _uniform(f"audit:{wiki}:{key}") < AUDIT_PARTITION_SHARE


def pool_rates(
    *, reverted: int, others: int, size: int, reverted_share: float
) -> tuple[float, float]:
    """Sampling rates for the reverted edits and for the rest, giving about `size` in all.

    Reverted edits get up to their share of the room, and either side takes what the other leaves.
    """
    reverted_room = size if reverted_share == 1 else max(size * reverted_share, size - others)
    others_room = 0 if reverted_share == 1 else size - min(reverted, reverted_room)
    return rate(reverted_room, reverted), rate(others_room, others)


def rate(room: float, count: int) -> float:
    return min(1.0, room / max(count, 1))


def _uniform(text: str) -> float:
    return (int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 11) / 2**53


def draw_probability(earlier: float, weight: float, threshold: float) -> float:
    """An audit item's chance of having been drawn.

    Items are drawn in order of a fixed uniform number over their weight, and `threshold` is that
    key for the next in line. When weights change, the chance so far is kept as `earlier`.
    """
    return max(earlier, min(1.0, weight * threshold))
