"""Types for command-line arguments."""

import shutil
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from learner.choices import FAMILIES


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def positive(text: str) -> int:
    if not count(text):
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def share(text: str) -> float:
    if not 0 < float(text) <= 1:
        raise ArgumentTypeError("must be above 0 and at most 1")
    return float(text)


def names(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))


def families(text: str) -> list[str]:
    if not names(text) or not set(names(text)) <= set(FAMILIES):
        raise ArgumentTypeError(f"choose from {','.join(FAMILIES)}")
    return names(text)


def pairs(text: str) -> list[tuple[str, str]]:
    found = [pair.partition("=")[::2] for pair in text.split(",")]
    if not all(left.strip() and right.strip() for left, right in found):
        raise ArgumentTypeError("must look like vandalism=damaging")
    return [(left.strip(), right.strip()) for left, right in found]


def hours(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ArgumentTypeError("must be a number of hours")
    return float(text)


def start_of(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("must look like 2026-05-31 or 2026-05-31T18:00") from None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def end_of(text: str) -> datetime:
    """A bare date includes its whole day."""
    return start_of(text) + timedelta(seconds=86399 if len(text) <= len("2026-05-31") else 0)


def is_stream(name: str) -> bool:
    return name == "-" or Path(name).is_fifo()


def port(text: str) -> int:
    if count(text) > 65535:
        raise ArgumentTypeError("must be at most 65535")
    return int(text)


def address(text: str) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.port is None:
        raise ArgumentTypeError("must look like 127.0.0.1:8000")
    return parts.hostname, parts.port


@contextmanager
def readable_twice(names: Sequence[str]) -> Iterator[list[Path]]:
    """Paths for the named files. Standard input (`-`) and pipes are copied to disk first."""
    with TemporaryDirectory() as folder:
        paths = []
        for index, name in enumerate(names):
            path = Path(name)
            if is_stream(name):
                path = Path(folder, f"input-{index + 1}")
                source = Path("/dev/stdin" if name == "-" else name)
                with source.open("rb") as stream, path.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
            paths.append(path)
        yield paths
