"""Moments as wikis, databases, spreadsheets and people spell them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

from labeling.sources.files.values import MAX_SPELLING, PLAIN_NUMBER, to_integer, to_number

SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
# No wiki is older than 1995, so up to 2100 these ways of counting cannot be confused.
SPREADSHEET_DAYS = range(34_700, 73_051)
UNIX_SECONDS = range(788_918_400, 4_102_444_800)
UNIX_MILLISECONDS = range(UNIX_SECONDS.start * 1000, UNIX_SECONDS.stop * 1000)
DIGIT_FORMATS = {8: "%Y%m%d", 14: "%Y%m%d%H%M%S"}
YEAR_FIRST = re.compile(r"\d{4}\D")
DOTTED_DAY_FIRST = re.compile(r"\d\d?\. ?\d\d?\. ?\d{4}")
CLEAR_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)|^\d\d?/\d\d?/\d\d\b")
# dateutil cannot read a signature's "(UTC)", and takes UTC+2 for two hours behind, as POSIX does.
NEEDLESS_UTC = re.compile(r"\(UTC\)|(?:UTC|GMT)(?=[+-])")
UNLIKE_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))
ADVICE = "Write it like 2024-03-25T14:30:00Z"


class UnclearTime(Exception):
    """Not a ValueError, which dateutil's own failures are."""


def to_time(value: object, decimal_mark: str | None = ".") -> datetime:
    spelled = str(value).strip()
    try:
        if len(spelled) > MAX_SPELLING:
            raise ValueError
        if PLAIN_NUMBER.fullmatch(spelled):
            return _counted(spelled, decimal_mark)
        moment = _written(spelled)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except UnclearTime as error:
        raise ValueError(f"{error}. {ADVICE}") from None
    except (ValueError, ArithmeticError):
        raise ValueError(f"is not a time. {ADVICE}") from None


def _counted(spelled: str, decimal_mark: str | None) -> datetime:
    number = to_number(spelled, decimal_mark)
    if int(number) in SPREADSHEET_DAYS:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if "e" in spelled.lower():
        to_integer(spelled)  # Refuses what a spreadsheet has rounded.
    if int(number) in UNIX_SECONDS:
        return datetime.fromtimestamp(number, UTC)
    if int(number) in UNIX_MILLISECONDS:
        return datetime.fromtimestamp(number / 1000, UTC)
    digits = str(to_integer(spelled))
    if len(digits) not in DIGIT_FORMATS:
        raise ValueError
    return datetime.strptime(digits, DIGIT_FORMATS[len(digits)]).replace(tzinfo=UTC)


def _written(spelled: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(spelled)
    if not CLEAR_YEAR.search(spelled):
        raise ValueError
    spelled = NEEDLESS_UTC.sub(" ", spelled)
    dotted = bool(DOTTED_DAY_FIRST.match(spelled))

    def read(default: datetime, day_first: bool) -> datetime:
        return parser.parse(spelled, default=default, dayfirst=day_first, tzinfos=_offset)

    moment = read(UNLIKE_DEFAULTS[0], dotted)
    if moment != read(UNLIKE_DEFAULTS[1], dotted):
        raise UnclearTime("is only part of a date")
    if not YEAR_FIRST.match(spelled) and moment != read(UNLIKE_DEFAULTS[0], True):
        raise UnclearTime("is ambiguous: either the day or the month could be first")
    return moment


def _offset(zone: str | None, offset: int | None) -> int:
    if zone and offset is None:
        raise UnclearTime("names a time zone without its offset")
    return offset or 0
