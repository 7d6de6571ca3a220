"""A 7z archive as a stream."""

import io
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, BinaryIO

import py7zr
import py7zr.io

RATION = 1 << 14


@contextmanager
def unpacked(stored: BinaryIO) -> Iterator[IO[bytes]]:
    reading_end, writing_end = os.pipe()
    with ThreadPoolExecutor(1) as thread, os.fdopen(reading_end, "rb") as pipe:
        unpacking = thread.submit(_unpack, stored, os.fdopen(writing_end, "wb"))
        yield pipe
        unpacking.result()


def _unpack(stored: BinaryIO, pipe: BinaryIO) -> None:
    rationed = _Rationed(stored.fileno(), closefd=False)
    rationed.seek(0)
    try:
        with pipe, py7zr.SevenZipFile(rationed) as archive:
            rationed.ration = RATION
            archive.extractall(factory=_PipeWriter(pipe))
    except Exception as error:  # py7zr lets through whatever a damaged header leads to.
        raise OSError(str(error) or type(error).__name__) from error


class _Rationed(io.FileIO):
    """py7zr unpacks all that it has read at once, and a history packs a thousandfold."""

    ration = sys.maxsize

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size and min(size, self.ration))


class _PipeWriter(py7zr.io.NullIO, py7zr.io.WriterFactory):
    """py7zr pushes what it unpacks to a writer that a factory makes. This is both."""

    def __init__(self, pipe: BinaryIO) -> None:
        self.pipe = pipe

    def create(self, filename: str) -> py7zr.io.Py7zIO:
        return self

    def write(self, data: bytes | bytearray) -> int:
        return self.pipe.write(data)
