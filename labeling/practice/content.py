"""Reads the articles and the stock of edits that all articles share.

An article's `text` is its finished wikitext, in which «before¦after¦summary» marks a good edit.
Its `mistakes` and `vandalism` hold one edit a line, as `summary :: old :: new`; there `-` is an
empty summary, `@` stands for the old text and `\\n` for a line break.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

HERE = Path(__file__).parent
# The C loader is many times faster, but not every build of PyYAML has it.
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
T = TypeVar("T")


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A replacement of one match of `find`. In `put`, `$name` draws from the stock's phrases."""

    find: str
    put: str
    summaries: Sequence[str] = ("",)
    times: int = 1
    by: str = "anyone"
    objection: str = ""

    def fits(self, text: str) -> bool:
        return re.search(self.find, text, re.MULTILINE) is not None


class Article(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    mistakes: str
    vandalism: str


class Stock(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    upkeep: list[Rule]
    misspellings: dict[str, str]
    disputed: list[Rule]
    mistakes: list[Rule]
    vandalism: list[Rule]
    phrases: dict[str, list[str]]


def articles() -> list[Article]:
    return [_read(path, Article) for path in sorted((HERE / "articles").glob("*.yaml"))]


def stock() -> Stock:
    """The shared rules and phrases, from one file per subject."""
    merged: dict[str, object] = {}
    for path in sorted((HERE / "stock").glob("*.yaml")):
        merged |= _read(path, dict[str, object])
    return msgspec.convert(merged, Stock)


def written_rules(lines: str) -> list[Rule]:
    rules = []
    for line in lines.splitlines():
        summary, old, new = line.split(" :: ")
        put = new.replace("@", r"\g<0>")
        rules.append(Rule(re.escape(old), put, ["" if summary == "-" else summary]))
    return rules


def _read(path: Path, shape: type[T]) -> T:
    return msgspec.convert(yaml.load(path.read_text(encoding="utf-8"), LOADER), shape)
