"""xz and lzma files, with the limit on memory that `lzma.open` does not take."""

import lzma
from collections.abc import Iterator
from typing import BinaryIO

from labeling.sources.unpacking import MAX_DICTIONARY, LargeDictionary

READ_SIZE = 1 << 16
CHUNK_SIZE = 1 << 20
DECODER_STATE = 1 << 20  # What liblzma counts beside the dictionary.


def unpack(stored: BinaryIO) -> Iterator[bytes]:
    """A file may be several streams, each padded with zeros."""
    packed = b""
    try:
        while packed := packed or stored.read(READ_SIZE):
            if packed := packed.lstrip(b"\0"):
                decoder = lzma.LZMADecompressor(memlimit=MAX_DICTIONARY + DECODER_STATE)
                yield decoder.decompress(packed, CHUNK_SIZE)
                yield from _rest_of_stream(decoder, stored)
                packed = decoder.unused_data
    except lzma.LZMAError as error:
        if "Memory usage limit" in str(error):  # It has no class or code of its own.
            raise LargeDictionary from error
        raise


def _rest_of_stream(decoder: lzma.LZMADecompressor, stored: BinaryIO) -> Iterator[bytes]:
    while not decoder.eof:
        packed = b""
        if decoder.needs_input and not (packed := stored.read(READ_SIZE)):
            raise EOFError("its end is missing")
        yield decoder.decompress(packed, CHUNK_SIZE)
