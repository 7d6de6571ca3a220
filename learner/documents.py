"""A page or a record as a volunteer sees it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Document:
    title: str = ""
    html: str = ""
    statement: str = ""  # The part of the page that is asked about, if not all of it.
    record: dict[str, Any] | None = None  # Raw data, which has no HTML.
