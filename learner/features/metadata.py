"""Who saved the edit, when, where and with what summary. Nothing is read from an IP address."""

from math import cos, sin, tau
from typing import NamedTuple

from learner.features.reading import Reading, share, words_of

VERSION = 1


class Features(NamedTuple):
    logged_out: bool | None
    account_age: int | None
    minor: bool | None
    streak: int | None
    summary_length: int | None = None
    summary_links: int | None = None
    summary_upper_share: float | None = None
    section_edit: bool | None = None
    hour_sine: float | None = None
    hour_cosine: float | None = None
    weekend: bool | None = None
    title_length: int | None = None
    title_qualified: bool | None = None
    title_digits: bool | None = None
    title_capitalised: float | None = None
    parent_size: int | None = None
    relative_change: float | None = None


NAMES = Features._fields
PAGE_NAMES = (*(name for name in NAMES if name.startswith("title_")), "parent_size")
OPTIONAL = (
    (("account_age",), 0.5),
    (("streak",), 0.5),
    (("minor",), 0.3),
    (("parent_size", "relative_change"), 0.2),
    (NAMES, 0.1),
)


def measure(reading: Reading) -> Features:
    edit = reading.edit
    found = Features(edit.logged_out, edit.record.account_age, edit.minor, edit.record.streak)
    if edit.summary is not None and reading.summary is not None:
        summary = reading.summary
        found = found._replace(
            summary_length=len(summary),
            summary_links=summary.count("[["),
            summary_upper_share=share(sum(map(str.isupper, summary)), len(summary)),
            section_edit=edit.summary.startswith("/*"),
        )
    if edit.timestamp:
        angle = tau * edit.timestamp.hour / 24
        weekend = edit.timestamp.weekday() > 4
        found = found._replace(hour_sine=sin(angle), hour_cosine=cos(angle), weekend=weekend)
    if edit.title:
        title = words_of(edit.title)
        found = found._replace(
            title_length=len(edit.title),
            title_qualified="(" in edit.title,
            title_digits=any(map(str.isdigit, edit.title)),
            title_capitalised=share(sum(map(str.istitle, title)), len(title)),
        )
    if edit.parent_size is not None:
        change = (len(reading.added) - len(reading.removed)) / (edit.parent_size + 1)
        found = found._replace(parent_size=edit.parent_size, relative_change=change)
    return found
