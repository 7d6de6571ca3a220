"""Who saved the edit and how, apart from what it changed."""

import re
from typing import NamedTuple

from learner.edits import Edit

VERSION = 1
SECTION_MARK = re.compile(r"/\*.*?\*/")


class Features(NamedTuple):
    logged_out: bool | None
    minor: bool | None
    summary_length: int | None
    summary_links: int | None
    section_edit: bool | None
    hour: int | None
    size_ratio: float | None


NAMES = Features._fields


def extract(edit: Edit) -> Features:
    summary, size, parent_size = edit.summary, edit.size, edit.parent_size
    return Features(
        logged_out=edit.logged_out,
        minor=edit.minor,
        summary_length=None if summary is None else len(SECTION_MARK.sub("", summary).strip()),
        summary_links=None if summary is None else summary.count("[["),
        section_edit=None if summary is None else summary.startswith("/*"),
        hour=None if edit.timestamp is None else edit.timestamp.hour,
        size_ratio=None if size is None or parent_size is None else (size + 1) / (parent_size + 1),
    )
