"""Signatures, and the comments that they close.

This finds who signed. `learner.messages.signatures` errs the other way, to remove every name.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Languages order the date as they like, but all give the time, the year and then the zone.
CLOCK, YEAR = r"\d{1,2}[:.h]\d\d", r"\d{4}"
STAMP = re.compile(
    rf"(?<!\d)(?:{CLOCK}[^\n\[\]<>]{{1,40}}?{YEAR}|(?:\d{{1,2}}\.? [^\s\[\]]{{2,12}} )?{YEAR}"
    rf"[^\n\[\]<>]{{1,30}}?{CLOCK})[^\n\[\]<>()]{{0,20}}\((?:[A-Z]{{2,5}}|[+-]\d{{2,4}}|ت ع م)\)"
)
ENGLISH_STAMP = re.compile(r"(\d\d):(\d\d), (\d{1,2}) ([A-Za-z]{3})[a-z]* (\d{4}) \(UTC\)")
SECTION = re.compile(r"==?[^=].*=\s*(?:<!--.*)?")
SIGNATURE_LENGTH = 600  # MediaWiki allows 255 characters, which templates expand.


@dataclass(frozen=True)
class Comment:
    text: str
    signer: str = ""
    stamp: str = ""

    @property
    def timestamp(self) -> datetime | None:
        """Only where the signature is in English and UTC."""
        if found := ENGLISH_STAMP.fullmatch(self.stamp):
            hour, minute, day, month, year = found.groups()
            with suppress(ValueError):
                number = MONTHS.index(month.lower()) + 1
                return datetime(int(year), number, int(day), int(hour), int(minute), tzinfo=UTC)
        return None


def user_name(spelled: str) -> str:
    name = " ".join(spelled.replace("_", " ").split())
    return name[:1].upper() + name[1:]


class Signatures:
    """Reads a wiki's signatures, by its own names for the namespaces and by the English ones."""

    def __init__(self, namespaces: Mapping[str, str]) -> None:
        def either(*names: str | None) -> str:
            return "|".join(re.escape(name).replace(r"\ ", "[ _]") for name in names if name)

        users = either("User", "User talk", namespaces.get("2"), namespaces.get("3"))
        special = either("Special", namespaces.get("-1"))
        self.link = re.compile(
            rf"\[\[ ?:?(?:[a-z-]{{1,12}}:){{0,2}}(?:(?:{users}) ?:|(?:{special}):[^/|\]]{{1,40}}/)"
            r"([^/#|\[\]\n]{1,255})",
            re.IGNORECASE,
        )

    def comments(self, text: str) -> list[Comment]:
        """The signed ones. Text with at most one signature is one comment, whole."""
        signed = [each for lines in _sections(text) for each in self._in_section(lines)]
        if len(signed) > 1:
            return signed
        return [Comment(text.strip(), signed[0].signer, signed[0].stamp)] if signed else _bare(text)

    def _in_section(self, lines: list[str]) -> Iterator[Comment]:
        """What follows a section's last signature, such as a template's end, belongs to it."""
        ends = [(at, found) for at, line in enumerate(lines) if (found := self._signature(line))]
        start = 0
        for at, (signer, stamp) in ends:
            end = len(lines) if at == ends[-1][0] else at + 1
            yield Comment("\n".join(lines[start:end]).strip(), signer, stamp)
            start = end

    def _signature(self, line: str) -> tuple[str, str] | None:
        if not (stamps := list(STAMP.finditer(line))):
            return None
        start = stamps[-1].start()
        names = self.link.findall(line[max(0, start - SIGNATURE_LENGTH) : start])
        return (user_name(names[-1]), stamps[-1][0]) if names else None


def _bare(text: str) -> list[Comment]:
    return [Comment(text.strip())] if text.strip() else []


def _sections(text: str) -> Iterator[list[str]]:
    lines: list[str] = []
    for line in text.split("\n"):
        if len(line) < 500 and SECTION.fullmatch(line):
            yield lines
            lines = []
        lines.append(line)
    yield lines
