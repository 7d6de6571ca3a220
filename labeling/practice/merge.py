"""Lets a small piece of damage outlive the next good edit."""

LARGEST_OVERLOOKED_CHANGE = 300
GAP = 20


def merge(base: str, damaged: str, improved: str) -> str | None:
    """Both changes to `base` together, or None if the damage is too big or too near to miss."""
    if abs(len(damaged) - len(base)) > LARGEST_OVERLOOKED_CHANGE:
        return None
    for upper, lower in ((damaged, improved), (improved, damaged)):
        _, upper_end = _changed_span(base, upper)
        lower_start, _ = _changed_span(base, lower)
        if upper_end + GAP < lower_start:
            return upper[: lower_start + len(upper) - len(base)] + lower[lower_start:]
    return None


def _changed_span(old: str, new: str) -> tuple[int, int]:
    start = _shared_length(old, new)
    return start, len(old) - _shared_length(old[start:][::-1], new[start:][::-1])


def _shared_length(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((place for place in range(shorter) if one[place] != other[place]), shorter)
