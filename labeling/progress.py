"""How long jobs say how far they are."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum, auto


class Stage(StrEnum):
    SURVEY = auto()
    DIFFS = auto()
    SIMULATION = auto()


Advance = Callable[[int], object]
# Called with a stage and its size.
Progress = Callable[[Stage, int], AbstractContextManager[Advance]]


@contextmanager
def silent(stage: Stage, total: int) -> Iterator[Advance]:
    yield lambda amount: None
