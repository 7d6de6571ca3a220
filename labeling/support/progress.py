"""How long jobs say how far they are."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum, auto


class Stage(StrEnum):
    SURVEY = auto()
    DIFFS = auto()
    LISTING = auto()
    FETCHING = auto()
    READING = auto()
    ADDING = auto()
    CHECKING = auto()
    SIMULATION = auto()


Advance = Callable[[int], object]
# Called with a stage and its size, which is 0 where that is unknown.
Progress = Callable[[Stage, int], AbstractContextManager[Advance]]


@contextmanager
def silent(stage: Stage, total: int) -> Iterator[Advance]:
    yield lambda amount: None
