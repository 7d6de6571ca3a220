from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(values: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    iterator = iter(values)
    while batch := list(islice(iterator, size)):
        yield batch


def read_ahead(values: Iterator[T]) -> Generator[T, None, None]:
    """A thread makes each value, which is never None, while the one before is being used."""
    with ThreadPoolExecutor(1) as thread:
        ahead = thread.submit(next, values, None)
        while (value := ahead.result()) is not None:
            ahead = thread.submit(next, values, None)
            yield value
