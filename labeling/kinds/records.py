"""Raw data, without whatever would tell a volunteer who made it or what others thought."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from labeling.kinds.masking import MASK, STORED_MASK, Masker

KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
PEOPLE = re.compile(r"(user(name|id|text)?|author|editor|actor|contributor|performer|ip)s?")
JUDGMENTS = re.compile(
    r"revert\w*|rollback|(auto)?label\w*|(score|prediction|verdict|answer|vote)s?"
    r"|predicted|probability|probabilities|proba?|gold|damaging|goodfaith|vandalism"
)


def blind(record: dict[str, Any], namespaces: Mapping[str, str]) -> dict[str, Any]:
    masker = Masker(namespaces, author="", mentioned=people_in(record))

    def shown(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: shown(inner) for key, inner in value.items() if not _is_withheld(key)}
        if isinstance(value, list):
            return list(map(shown, value))
        if isinstance(value, str):
            return masker.text(masker.title(value)).replace(MASK, STORED_MASK)
        return value

    return dict(shown(record))


def people_in(record: dict[str, Any]) -> list[str]:
    return list(set(_names(record)))


def _is_withheld(key: str) -> bool:
    return _mentions(key, PEOPLE) or _mentions(key, JUDGMENTS)


def _mentions(key: str, words: re.Pattern[str]) -> bool:
    return any(words.fullmatch(word.lower()) for word in KEY_WORD.findall(key))


def _names(value: Any, is_person: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _names(inner, _mentions(key, PEOPLE) or (is_person and key == "name"))
    elif isinstance(value, list):
        for inner in value:
            yield from _names(inner, is_person)
    elif is_person and isinstance(value, str) and not value.isdecimal():
        yield value
