"""The lines of a UTF-8 file."""

import io
from collections.abc import Iterator
from typing import Any

from labeling.sources.files.limits import MAX_LINE
from labeling.sources.files.rows import Origin

NUL_PROBLEM = "there is a NUL character, which cannot be stored. Remove it"


def read_lines(chunks: Iterator[bytes], origin: Origin, first_limit: int) -> Iterator[str]:
    """Every kind of line end comes out as a line feed."""
    text = io.TextIOWrapper(io.BufferedReader(_Stream(chunks)), encoding="utf-8-sig")
    number, limit = 1, first_limit
    try:
        while line := text.readline(limit + 1):
            if len(line) > limit:
                raise origin.refusal(number, f"the line is longer than {limit >> 20} MB")
            if "\0" in line:
                raise origin.refusal(number, f"{NUL_PROBLEM}, or save the file as UTF-8")
            yield line
            number, limit = number + 1, MAX_LINE
    except UnicodeDecodeError as error:
        number += error.object.count(b"\n", 0, error.start)
        raise origin.refusal(number, "this is not UTF-8 text. Save the file as UTF-8") from None


class _Stream(io.RawIOBase):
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
