"""How long jobs say how far they are."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], object]
# Called with a stage's name and its size in bytes.
Progress = Callable[[str, int], AbstractContextManager[Advance]]


@contextmanager
def silent(stage: str, total: int) -> Iterator[Advance]:
    yield lambda amount: None
