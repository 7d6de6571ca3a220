"""Keys for the answers that a form gives none."""

from collections.abc import Iterable
from string import ascii_lowercase

from labeling.forms.validity import RESERVED_KEYS

DIGITS = "1234567890"
NEIGHBOURS = ("qwe", "iop", "jkl", "fgh", "rty")  # For yes, no and unsure.


class Keyboard:
    """Hands out each key once. When none is left, Tab still reaches the control."""

    def __init__(self, taken: str) -> None:
        self.free = [key for key in ascii_lowercase + DIGITS if key not in {*RESERVED_KEYS, *taken}]

    def take_all(self, keys: str) -> str:
        if not set(keys) <= set(self.free):
            return ""
        self.free = [key for key in self.free if key not in keys]
        return keys

    def take_first(self, wanted: Iterable[str]) -> str:
        """Or else any."""
        return self.take_all(next((key for key in (*wanted, *self.free) if key in self.free), ""))

    def take_for(self, label: str) -> str:
        """An initial of the label if one is free, or else another of its letters."""
        initials = [word[0] for word in label.lower().split()]
        return self.take_first([*initials, *label.lower()])

    def take_neighbours(self) -> str:
        return next(filter(None, map(self.take_all, NEIGHBOURS)), "")
