"""Truth values and numbers as people and spreadsheets spell them.

A ValueError's message finishes the sentence "size is 'big', which ...".
"""

import math
import re
import unicodedata
from decimal import Decimal

MAX_INTEGER = 2**63 - 1
MAX_SMALL_INTEGER = 2**31 - 1  # For sizes, counts and namespaces.
MAX_EXACT_FLOAT = 2**53
MAX_SPELLING = 400
NOTHING = frozenset({"", "null", "none", "nan", "na", "n/a", "#n/a", "\\n"})
BOOLEANS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0", "1.00", "1,00"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0", "0.00", "0,00"), False),
    "unsure": None,
}
PLAIN_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,3})?")
GROUPED_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
DECIMAL_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
FIRST_NUMBER_SPREADSHEETS_ROUND = 10**6


def is_nothing(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in NOTHING)


def to_boolean(value: object) -> bool | None:
    try:
        return BOOLEANS[str(value).strip().lower()]
    except KeyError:
        raise ValueError("is not true or false") from None


def to_integer(value: object, decimal_mark: str | None = ".") -> int:
    if type(value) is str and len(value) < 19 and value.isdecimal():
        return int(value)
    number = to_decimal(value, decimal_mark)
    if abs(number) > MAX_INTEGER:
        raise ValueError("is too large")
    if number != int(number):
        raise ValueError("is not a whole number")
    ends_in_exponent = isinstance(value, str) and int(number.as_tuple().exponent) > 0
    if (ends_in_exponent and abs(number) >= FIRST_NUMBER_SPREADSHEETS_ROUND) or (
        isinstance(value, float) and abs(value) > MAX_EXACT_FLOAT
    ):
        raise ValueError("has lost its last digits. Save the column as text")
    return int(number)


def to_number(value: object, decimal_mark: str | None = ".") -> float:
    number = float(to_decimal(value, decimal_mark))
    if not math.isfinite(number):
        raise ValueError("is too large")
    return number


def to_decimal(value: object, decimal_mark: str | None) -> Decimal:
    """`decimal_mark` settles 1,234 and 1.234. It is None where the file gives no sign."""
    if type(value) is int or (type(value) is float and not math.isnan(value)):
        return Decimal(str(value))
    if not isinstance(value, str) or len(value) > MAX_SPELLING:
        raise ValueError("is not a number")
    spelled = value.strip()
    if not spelled.isascii():
        spelled = unicodedata.normalize("NFKC", spelled).replace("−", "-")
    if grouped := GROUPED_NUMBER.fullmatch(spelled):
        could_be_decimal = DECIMAL_OR_THOUSANDS.fullmatch(spelled)
        if could_be_decimal and decimal_mark is None:
            raise ValueError("could be thousands or a decimal. Write it without a thousands mark")
        if not could_be_decimal or grouped[1] != decimal_mark:
            spelled = spelled.replace(grouped[1], "")
    if not PLAIN_NUMBER.fullmatch(spelled):
        raise ValueError("is not a number")
    return Decimal(spelled.replace(",", "."))


def shown_decimal_mark(cell: str) -> str | None:
    """The decimal mark that a cell proves its file to use."""
    cell = cell.strip()
    if len(cell) > MAX_SPELLING or DECIMAL_OR_THOUSANDS.fullmatch(cell):
        return None
    if grouped := GROUPED_NUMBER.fullmatch(cell):
        cell = cell.replace(grouped[1], "")
    if not PLAIN_NUMBER.fullmatch(cell):
        return None
    return next((mark for mark in ".," if mark in cell), None)
