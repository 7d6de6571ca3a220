"""The bytes of a file, whichever way it is compressed."""

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO, cast

from labeling.errors import Refusal
from labeling.support.batching import read_ahead
from labeling.support.progress import Advance

CHUNK_SIZE = 1 << 20
# Real histories pack several hundred to one, and the most repetitive stretches better still.
MAX_RATIO = 5000
UNCHECKED_BYTES = 64 << 20
SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
OPENERS: dict[bytes, Callable[[BinaryIO], object]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"\x5d\x00\x00": lzma.open,
}
DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error)


def read_chunks(path: Path, advance: Advance = lambda _: None) -> Generator[bytes, None, None]:
    """Unpacked chunks of a file. `advance` hears how many of its stored bytes each one took.

    A thread reads one chunk ahead, so that unpacking and parsing use a core each.
    """
    try:
        stored = path.open("rb")
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from error
    try:
        with (
            stored,
            _unpacked(stored) as stream,
            closing(read_ahead(iter(partial(stream.read, CHUNK_SIZE), b""))) as chunks,
        ):
            reported = unpacked = 0
            for chunk in chunks:
                position = max(reported, os.lseek(stored.fileno(), 0, os.SEEK_CUR))
                if (unpacked := unpacked + len(chunk)) > UNCHECKED_BYTES + MAX_RATIO * position:
                    raise Refusal(f"{path}: it unpacks to over {MAX_RATIO:,} times its size.")
                yield chunk
                advance(position - reported)
                reported = position
    except DAMAGE as error:
        raise Refusal(f"{path}: the file is cut short or damaged ({error}).") from error


@contextmanager
def _unpacked(stored: BinaryIO) -> Iterator[IO[bytes]]:
    start = stored.read(len(SEVEN_ZIP))
    stored.seek(0)
    if start != SEVEN_ZIP:
        opener = next((use for magic, use in OPENERS.items() if start.startswith(magic)), None)
        yield cast(IO[bytes], opener(stored)) if opener else stored
        return
    from labeling.sources import seven_zip  # Late, to keep its library out of web processes.

    with seven_zip.unpacked(stored) as stream:
        yield stream
