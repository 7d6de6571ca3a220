"""A backup's bytes: gzip around MessagePack records, each preceded by its length.

A header comes first. Then each table is described, and its rows follow in batches until an
empty one. Nothing in it depends on the kind of database.
"""

import gzip
import struct
import zlib
from datetime import date, datetime, timedelta
from typing import IO, Any, TypeVar
from uuid import UUID

import msgspec
from django.db import models
from django.utils.translation import gettext as _

from labeling.errors import Refusal

T = TypeVar("T")

MAGIC = b"Winnow backup 1\n"
LENGTH = struct.Struct(">I")
MAX_RECORD_BYTES = 1 << 30  # PostgreSQL's limit for a row.
DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, struct.error, msgspec.MsgspecError)
# Other fields hold numbers or text. JSON travels as its text.
TYPES: dict[str, Any] = {
    "BinaryField": bytes,
    "DateField": date,
    "DateTimeField": datetime,
    "DurationField": timedelta,
    "UUIDField": UUID,
}


class Header(msgspec.Struct):
    release: str
    migrations: list[tuple[str, str]]
    tables: list[str]


class Table(msgspec.Struct):
    columns: list[str]
    last_id: int  # The highest ever given out, so that a deleted row's id is not used again.


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The backup is cut short or damaged."))


def write(stream: gzip.GzipFile, record: object) -> None:
    packed = msgspec.msgpack.encode(record)
    stream.write(LENGTH.pack(len(packed)))
    stream.write(packed)


def read(stream: gzip.GzipFile, shape: type[T]) -> T:
    try:
        [length] = LENGTH.unpack(stream.read(LENGTH.size))
        if length > MAX_RECORD_BYTES:
            raise Damaged
        return msgspec.msgpack.decode(stream.read(length), type=shape)
    except DAMAGE as error:
        raise Damaged from error


def opened(file: IO[bytes]) -> gzip.GzipFile | None:
    """Its records, or None if it is no backup."""
    stream = gzip.GzipFile(fileobj=file, mode="rb")
    try:
        return stream if stream.read(len(MAGIC)) == MAGIC else None
    except DAMAGE:
        return None


def expect_end(stream: gzip.GzipFile) -> None:
    """Reading past the last record is what makes gzip compare its checksum."""
    try:
        if stream.read(1):
            raise Damaged
    except DAMAGE as error:
        raise Damaged from error


def batch_shape(fields: list["models.Field[Any, Any]"]) -> Any:
    plain = bool | int | float | str
    cells = tuple(TYPES.get(field.get_internal_type(), plain) | None for field in fields)
    return list[tuple[cells]]  # type: ignore[valid-type]
