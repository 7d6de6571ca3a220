"""The bytes of a file, whichever way it is compressed."""

import bz2
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from labeling.errors import Refusal
from labeling.sources import xz
from labeling.sources.unpacking import Unreadable, as_stream
from labeling.support.batching import read_ahead
from labeling.support.progress import Advance

CHUNK_SIZE = 1 << 20
# Real histories pack several hundred to one, and the most repetitive stretches better still.
MAX_RATIO = 5000
UNCHECKED_BYTES = 64 << 20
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
    except Unreadable as reason:
        raise Refusal(f"{path}: {reason}.") from reason
    except DAMAGE as error:
        raise Refusal(f"{path}: the file is cut short or damaged ({error}).") from error


def _unpacked(stored: BinaryIO) -> io.BufferedIOBase:
    start = stored.read(max(map(len, OPENERS)))
    stored.seek(0)
    return next(use for magic, use in OPENERS.items() if start.startswith(magic))(stored)


def _open_xz(stored: BinaryIO) -> io.BufferedIOBase:
    return as_stream(xz.unpack(stored))


def _open_7z(stored: BinaryIO) -> io.BufferedIOBase:
    from labeling.sources import seven_zip  # Late, to keep its library out of web processes.

    return as_stream(seven_zip.unpack(stored))


OPENERS: dict[bytes, Callable[[Any], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": _open_xz,
    b"\x5d\x00\x00": _open_xz,
    b"7z\xbc\xaf\x27\x1c": _open_7z,
    b"": lambda plain: plain,
}
