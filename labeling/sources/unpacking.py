"""What the readers of compressed files share."""

import io
from collections.abc import Iterator
from typing import Any

# Unpacking holds this much. It is the most that any of xz's or 7-Zip's levels asks for.
MAX_DICTIONARY = 256 << 20


class Unreadable(Exception):
    """The file may be sound, and is still refused. The message says why."""


class LargeDictionary(Unreadable):
    def __init__(self) -> None:
        super().__init__(
            f"its dictionary is larger than {MAX_DICTIONARY >> 20} MB. Pack it with a smaller one"
        )


def as_stream(chunks: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(filter(None, chunks)))


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = chunks
        self.chunk = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        if size := self.chunk.readinto(buffer):
            return size
        self.chunk = io.BytesIO(next(self.chunks, b""))
        return self.chunk.readinto(buffer)
