"""Answers as files spell them.

A ValueError's message finishes the sentence "size is 'big', which ...".
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from labeling.forms.questions import MAX_TEXT_LENGTH, Answer, Option, Question, Value
from labeling.sources.files import Row
from labeling.sources.files.values import is_nothing, to_boolean, to_integer
from labeling.support.spreadsheets import unguarded

SEPARATORS = (r";", r"\|", r",", r"\n", r"[;|,\n]")


def read_answer(row: Row, column: str, question: Question) -> Answer:
    """None where the cell is empty. Refuses what the question does not allow."""
    if question.type in {"yes_no", "checkbox"}:
        return row.boolean(column)
    cell = row.text(column) if question.type == "text" else row.get(column)
    if isinstance(cell, str) and row.origin.is_table:
        cell = unguarded(cell)
    if cell is None or cell == "":
        return None
    try:
        if isinstance(cell, str) and len(cell) > MAX_TEXT_LENGTH:
            raise ValueError(f"is longer than {MAX_TEXT_LENGTH:,} characters")
        return READERS[question.type](cell, question)
    except ValueError as error:
        raise row.value_refusal(column, error) from None


def read_target(row: Row, name: str) -> bool | None:
    """With no form at hand: a column of yes and no, or whether `tone.praise` is among `tone`."""
    column, dot, option = name.partition(".")
    if row.find(name) is not None or not dot:
        return row.boolean(name)
    if _is_unsure(cell := row.get(column)):
        return None
    return any(_folded(part) == _folded(option) for each in _splittings(cell) for part in each)


def _text(cell: object, question: Question) -> Answer:
    if not question.allows(cell):
        raise ValueError("holds a character that cannot be stored")
    return str(cell)


def _choice(cell: object, question: Question) -> Answer:
    if option := _option(cell, question):
        return option.value
    if _is_unsure(cell):
        return None
    raise ValueError(f"is not one of {_listed(question.options)}")


def _multiple(cell: object, question: Question) -> Answer:
    readings = []
    for parts in _splittings(cell):
        if all(options := [_option(part, question) for part in parts]):
            readings.append([each.value for each in question.options if each in options])
    if any(reading != readings[0] for reading in readings):
        raise ValueError("can be read in two ways. Write it as a JSON list")
    if readings:
        return readings[0]
    if _folded(cell) == "none":
        raise ValueError("could be no option or no answer. Write [] or leave it empty")
    if _is_unsure(cell):
        return None
    raise ValueError(f"is not a list of {_listed(question.options)}")


READERS = {"text": _text, "choice": _choice, "multiple": _multiple}


def _splittings(cell: object) -> list[list[Value]]:
    """Each way in which the cell might be a list."""
    if not isinstance(cell, str):
        return [cell if isinstance(cell, list) else [str(cell)]]
    with suppress(msgspec.DecodeError, UnicodeError):
        return [msgspec.json.decode(cell, type=list[Value])]
    inside = cell.strip().removeprefix("[").removesuffix("]")  # As Python prints a list.
    splits = (re.split(separator, inside) for separator in SEPARATORS)
    lists: list[list[Value]] = [[x.strip(" '\"") for x in each if x.strip()] for each in splits]
    return [[cell], *filter(None, lists)]


def _option(cell: object, question: Question) -> Option | None:
    """The closest spelling wins, and a value before a label, so that an export reads back."""
    options, folded = question.options, _folded(cell)
    found = (
        [each for each in options if each.word == cell or each.value is cell]
        or [each for each in options if each.word == str(cell).strip()]
        or [each for each in options if folded in {_folded(each.word), _folded(each.label)}]
        or question.chosen(_casts(cell))
    )
    if len(found) > 1:
        raise ValueError(f"could be any of {_listed(found)}")
    return found[0] if found else None


def _casts(cell: object) -> list[object]:
    """A spreadsheet spells 3 as 3.0, and people spell true as yes."""
    casts: list[object] = []
    for cast in (to_boolean, to_integer):
        with suppress(ValueError):
            casts.append(cast(cell))
    return casts


def _is_unsure(cell: object) -> bool:
    return is_nothing(cell) or _folded(cell) == "unsure"


def _folded(cell: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())


def _listed(options: Iterable[Option]) -> str:
    return ", ".join(option.word for option in options)
