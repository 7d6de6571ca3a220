"""A Wiki Labels form's wording: its `<key>` messages, as plain text in every language."""

import re
from collections import defaultdict
from collections.abc import Mapping

import lxml.html
import nh3

from labeling.forms.notation import check_size
from labeling.forms.validity import LANGUAGE

Messages = Mapping[str, Mapping[str, object]]  # By MediaWiki's language code, then by key.
Phrase = dict[str, str]  # One text, by language. It has English, unless it is empty.

ENGLISH = "en"
MAX_CHARACTERS = 2_000_000
DOCUMENTATION = "qqq"  # Hints for translators, filed as a language.
# Where MediaWiki's code for a language is not Django's.
DJANGO_CODES = {
    "be-x-old": "be-tarask",
    "no": "nb",
    "sr-ec": "sr",
    "sr-el": "sr-latn",
    "tg-cyrl": "tg",
    "tt-cyrl": "tt",
    "kk-cyrl": "kk",
    "ug-arab": "ug",
    "zh": "zh-hans",
    "zh-classical": "lzh",
    "zh-cn": "zh-hans",
    "zh-tw": "zh-hant",
}
BLOCKS = {"p", "div", "br", "li", "tr", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6"}
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Wording:
    """Looks messages up, and gathers the translations of those that the form ends up using."""

    def __init__(self, messages: Messages) -> None:
        self.translations: dict[str, dict[str, str]] = {}
        self.missing: set[str] = set()
        self._characters = 0
        self._phrases: dict[str, Phrase] = defaultdict(dict)
        codes = messages.keys() - {DOCUMENTATION}
        # Aliases come first, so that a file under Django's own code has the last word.
        for code in sorted(codes, key=lambda code: (code not in DJANGO_CODES, code)):
            language = DJANGO_CODES.get(code, code.lower())
            if not LANGUAGE.fullmatch(language):
                continue
            for key, text in messages[code].items():
                if isinstance(text, str) and text.strip():
                    self._phrases[key][language] = text

    def phrase(self, written: object) -> Phrase:
        """Of a widget's label, help or title, which holds HTML only as an `HtmlSnippet`."""
        if isinstance(written, dict):
            markup = self._look_up(written.get("content"))
            found = {language: plain_text(html) for language, html in markup.items()}
        else:
            found = self._look_up(written)
        found = {language: text for language, text in found.items() if text}
        return {ENGLISH: next(iter(found.values()))} | found if found else {}

    def use(self, phrase: Phrase) -> str:
        english = phrase.get(ENGLISH, "")
        for language, text in phrase.items():
            if text != english:
                self.translations.setdefault(language, {}).setdefault(english, text)
        return english

    def _look_up(self, written: object) -> Phrase:
        if key := message_key(written):
            found = self._phrases.get(key, {})
            if not found:
                self.missing.add(key)
        else:
            found = {ENGLISH: str(written)} if isinstance(written, str | int | float) else {}
        self._characters += sum(map(len, found.values()))
        check_size(self._characters, MAX_CHARACTERS)
        return {language: UNPRINTABLE.sub("", text).strip() for language, text in found.items()}


def message_key(written: object) -> str:
    match = isinstance(written, str) and re.fullmatch(r"<([^<>]+)>", written)
    return match[1] if match else ""


def join(separator: str, *phrases: Phrase) -> Phrase:
    """In each language that any part has, with English for the parts that lack it."""
    parts = [phrase for phrase in phrases if phrase]
    languages = dict.fromkeys(language for part in parts for language in part)
    return {
        language: separator.join(part.get(language, part[ENGLISH]) for part in parts)
        for language in languages
    }


def plain_text(html: str) -> str:
    """A block becomes a line, and a link keeps its address."""
    root = lxml.html.fromstring(f"<div>{nh3.clean(html)}</div>")
    for element in root.iter():
        address = element.get("href", "")
        if address.startswith(("http", "//")) and address != element.text:
            element.tail = f" ({address}){element.tail or ''}"
        elif element.tag in BLOCKS:
            element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
        elif element.tag in {"td", "th"}:
            element.tail = f" {element.tail or ''}"
    lines = (" ".join(line.split()) for line in root.text_content().splitlines())
    return "\n".join(filter(None, lines))
