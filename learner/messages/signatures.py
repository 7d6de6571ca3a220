"""Who wrote to whom, and when, says nothing of the tone, so a model never sees it."""

import re

from learner.messages.wikitext import LINK, page_name

SOMEONE = "someone"
SIGNATURE_LENGTH = 255  # MediaWiki's limit.
MOST_NAMES = 20

# Some languages put the time before the date, and some after it.
TIMESTAMP = re.compile(
    r"(?:\d\d?[:.]\d\d,? [^()\[\]\n]{6,30}|\d[^()\[\]\n]{0,30}?(?:\(\w\) )?\d\d[:.]\d\d )"
    r"\((?:[A-Z]{3,5}|[+-]\d{2,4})\)"
)
ADDRESS = re.compile(r"\b(?:\d{1,3}(?:\.\d{1,3}){3}|(?:[0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4})\b")
PERSONAL = re.compile(r"(?:^|:)(?:user(?: talk)?:|special:(?:contributions|emailuser)/)([^/]*)")
IMPERSONAL = ("wikipedia:", "help:", "file:", "template:", "category:", "mos:", "talk:")
MENTION = re.compile(r"\{\{ ?(?:ping|noping|re|reply to|u|user|unsigned\w*) ?\|[^{}]*\}\}", re.I)
GREETED = re.compile(
    r"\b((?i:hello|hi|hey|dear|welcome|thanks),? )(?!I\b)[A-Z][\w-]*(?: [A-Z][\w-]*){0,3}(?=[,.!:])"
)


def unsigned(text: str) -> str:
    """Wikitext without signatures or times, and with `SOMEONE` for each name that can be told."""
    *signed, rest = TIMESTAMP.split(MENTION.sub(SOMEONE, text))
    names = {name for link in LINK.finditer(text) if (name := _person(link))}
    text = "".join([*map(_without_signature, signed), rest])
    text = LINK.sub(lambda link: SOMEONE if _person(link) else link[0], text)
    text = GREETED.sub(rf"\1{SOMEONE}", ADDRESS.sub(SOMEONE, text))
    for name in sorted(names, key=lambda name: (-len(name), name))[:MOST_NAMES]:
        # A name starts with a capital, which keeps the words of an editor called Thanks.
        pattern = rf"(?<!\w){re.escape(name[0].upper())}(?i:{re.escape(name[1:])})(?!\w)"
        text = re.sub(pattern, SOMEONE, text) if name in text.casefold() else text
    return text


def _person(link: re.Match[str]) -> str:
    found = PERSONAL.search(page_name(link[1]))
    return found[1] if found else ""


def _without_signature(text: str) -> str:
    """It starts at a link to its author, whatever this wiki calls the user namespace."""
    start = max(text.rfind("\n") + 1, len(text) - SIGNATURE_LENGTH)
    links = [(link.start(), page_name(link[1])) for link in LINK.finditer(text, start)]
    owners = [
        (position, _owner(name))
        for position, name in links
        if ":" in name and not name.startswith(IMPERSONAL)
    ]
    first = next((position for position, owner in owners if owner == owners[-1][1]), len(text))
    return text[:first].rstrip(" -—")


def _owner(name: str) -> str:
    found = PERSONAL.search(name)
    return found[1] if found else name.rpartition(":")[2].rpartition("/")[2]
