"""What a JSON value must be, for it to be parsed and stored."""

import math
import re
from typing import Any

from labeling.sources.files.limits import MAX_JSON_DEPTH, MAX_JSON_VALUES
from labeling.sources.files.lines import NUL_PROBLEM
from labeling.support.characters import UNSTORABLE

STRING = r'"(?:[^"\\]++|\\.)*+"?'
NEXT_MARK = re.compile(rf'(?:[^"\[\]{{}},]++|{STRING})*+(?:([\[{{])|(,)|[\]}}]|\Z)')
ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
TOO_DEEP = f"the JSON is nested more than {MAX_JSON_DEPTH} deep"


def bracket_count(text: str) -> int:
    """No fewer than its lists and objects, and much faster to find."""
    return text.count("{") + text.count("[")


def may_be_crowded(text: str) -> bool:
    """If not, it has too few values for `check_shape` to refuse, and that is much slower."""
    return len(text) > MAX_JSON_VALUES and bracket_count(text) + text.count(",") > MAX_JSON_VALUES


def check_shape(text: str, start: int = 0) -> None:
    """Of the value at `start`, before parsing makes each `[],` twenty times its size."""
    if not text.startswith(("[", "{"), start):
        return
    depth = values = 0
    for mark in NEXT_MARK.finditer(text, start):
        opening, comma = mark.groups()
        if opening or comma:
            depth, values = depth + bool(opening), values + 1
        elif not (depth := depth - 1):
            return
        if depth > MAX_JSON_DEPTH:
            raise ValueError(TOO_DEEP)
        if values > MAX_JSON_VALUES:
            raise ValueError(f"one row holds more than {MAX_JSON_VALUES:,} values")


def holds_nul(encoded: bytes | bytearray) -> bool:
    return b"\\u0000" in encoded and ESCAPED_NUL.search(encoded) is not None


def storable(value: Any, depth: int = 1) -> Any:
    """The value with null for NaN and infinity. Text that PostgreSQL rejects is a ValueError."""
    if isinstance(value, str):
        if "\0" in value:
            raise ValueError(NUL_PROBLEM)
        if not value.isascii() and UNSTORABLE.search(value):
            raise ValueError("a text holds half of a character (a lone surrogate). Remove it")
    elif isinstance(value, float):
        return value if math.isfinite(value) else None
    elif isinstance(value, list | dict):
        if depth > MAX_JSON_DEPTH:
            raise ValueError(TOO_DEEP)
        if isinstance(value, list):
            return [storable(inner, depth + 1) for inner in value]
        return {storable(key): storable(inner, depth + 1) for key, inner in value.items()}
    return value
