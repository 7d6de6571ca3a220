"""The files of a 7z archive, end to end.

py7zr's own extraction takes whatever memory an archive asks for, so only its parts are used.
"""

import io
import os
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

import py7zr
from py7zr.archiveinfo import Folder, HeaderStreamsInfo, SignatureHeader
from py7zr.compressor import SevenZipDecompressor, SupportedMethods
from py7zr.properties import COMPRESSION_METHOD as METHOD
from py7zr.properties import PROPERTY

from labeling.sources.unpacking import MAX_DICTIONARY, LargeDictionary, Unreadable

MAX_INDEX = 256 << 10  # Room for some 2,000 files. A dump has one.
# Each chunk takes in a ration, needed or not, and some methods unpack all that they have at once.
RATION = 1 << 10
CHUNK_SIZE = 8 << 20
INDEX_METHODS = {METHOD.COPY, METHOD.LZMA, METHOD.LZMA2}
METHODS = INDEX_METHODS | {
    *(METHOD.PPMD, METHOD.MISC_BZIP2, METHOD.MISC_ZSTD),
    *(METHOD.MISC_DEFLATE, METHOD.MISC_DEFLATE64),
}


def unpack(stored: BinaryIO) -> Iterator[bytes]:
    try:
        _check_index(stored)
        stored.seek(0)
        with py7zr.SevenZipFile(stored) as archive:
            yield from _contents(archive, stored)
    except Unreadable:
        raise
    except Exception as error:  # py7zr lets through whatever a damaged header leads to.
        raise OSError(str(error) or type(error).__name__) from error


def _check_index(stored: BinaryIO) -> None:
    """The list of files is itself packed, and py7zr unpacks it on opening."""
    start = SignatureHeader.retrieve(stored)
    stored.seek(start.nextheaderofs, os.SEEK_CUR)
    index, size = io.BytesIO(stored.read(MAX_INDEX)), start.nextheadersize
    if index.read(1) == PROPERTY.ENCODED_HEADER:
        for folder in HeaderStreamsInfo.retrieve(index).unpackinfo.folders:
            _check_packing(folder, INDEX_METHODS)
            size += max(folder.unpacksizes)
    if size > MAX_INDEX:
        raise Unreadable(f"its list of files is larger than {MAX_INDEX >> 10} KB")


def _check_packing(folder: Folder, methods: set[bytes]) -> None:
    if SupportedMethods.needs_password(folder.coders):
        raise Unreadable("it needs a password")
    packers = [coder for coder in folder.coders if not _is_filter(coder)]
    if len(packers) > 1 or any(coder["method"] not in methods for coder in packers):
        raise Unreadable("it is packed in an unusual way. Pack it with LZMA2")
    if sum(map(_dictionary_size, packers)) > MAX_DICTIONARY:
        raise LargeDictionary


def _is_filter(coder: dict[str, Any]) -> bool:
    """Such as BCJ, which changes bytes and not their number."""
    methods: Any = SupportedMethods
    known = methods.get_filter_id(coder)
    return known is not None and not methods.is_compressor_id(known)


def _dictionary_size(coder: dict[str, Any]) -> int:
    properties: bytes = coder["properties"]
    if coder["method"] == METHOD.LZMA2:
        doublings, half = divmod(properties[0], 2)
        return (2 + half) << (11 + doublings)
    if coder["method"] in {METHOD.LZMA, METHOD.PPMD}:
        return int.from_bytes(properties[1:5], "little")
    return 0


def _contents(archive: py7zr.SevenZipFile, stored: BinaryIO) -> Iterator[bytes]:
    """A folder is a run of files that were packed together."""
    streams: Any = archive.header.main_streams
    if streams is None:
        return
    start = archive.afterheader + streams.packinfo.packpos
    for folder, size in zip(streams.unpackinfo.folders, streams.packinfo.packsizes, strict=True):
        _check_packing(folder, METHODS)
        decoder = SevenZipDecompressor(
            folder.coders, size, folder.unpacksizes, folder.crc, blocksize=RATION
        )
        stored.seek(start)
        for file in folder.files or ():
            yield from _file(decoder, stored, file.uncompressed, file.crc32)
        if folder.digestdefined and not decoder.check_crc():  # type: ignore[no-untyped-call]
            raise OSError("wrong checksum")
        start += size


def _file(
    decoder: SevenZipDecompressor, stored: BinaryIO, left: int, checksum: int | None
) -> Iterator[bytes]:
    running = 0
    while left > 0:
        consumed = decoder.consumed
        chunk = decoder.decompress(stored, min(left, CHUNK_SIZE))
        if not chunk and decoder.consumed == consumed:
            raise EOFError("its end is missing")
        left, running = left - len(chunk), zlib.crc32(chunk, running)
        yield chunk
    if checksum not in (None, running):
        raise OSError("wrong checksum")
