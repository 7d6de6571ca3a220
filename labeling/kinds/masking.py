"""Hiding editors' names, so that an edit is judged and not its author."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import regex

from learner.diff import SPACED_LETTER, Diff, Hunk, Op, Span
from learner.edits import IP_ADDRESS, TEMPORARY_ACCOUNT

MASK = "\x00"  # Stands for a name. XML and MediaWiki both keep it out of real text.
STORED_MASK = "\ufffc"  # Stands for `MASK` in HTML and in the database, which cannot hold that.
MASKS = re.compile(f"{MASK}+")
LOGGED_OUT = re.compile(rf"(?<![\w.])(?:{IP_ADDRESS}|{TEMPORARY_ACCOUNT})(?!\w)")
# Revert tools name people without a link, and by names that they may since have changed.
CREDIT = re.compile(
    r"(\b(?:version|revision|edit(?:s|\(s\))?)(?: \d+)?(?: dated [\d: -]{10,20})? by )"
    r"(?!\x00)[^\x00]{1,85}?(?= (?:to|using|identified)\b| ?[(\[:;,]|\.?$|\. | - )",
    re.IGNORECASE,
)
SIGNATURE_WORDS = 3  # A link's label that is longer than this is a message, and stays readable.
MAX_NAMES = 100  # Each costs a search of the text. Further links are masked with their labels.
USER_NAMESPACES, SPECIAL_NAMESPACE = ("2", "3"), "-1"


class Masker:
    """Masks links to people, the names in those links, and the names that the import noticed."""

    def __init__(self, namespaces: Mapping[str, str], *, author: str, mentioned: list[str]) -> None:
        self.user_prefixes = tuple(filter(None, map(namespaces.get, USER_NAMESPACES)))
        self.links = _link_pattern(self.user_prefixes, namespaces.get(SPECIAL_NAMESPACE, ""))
        self.names = [author, *mentioned]

    def title(self, title: str) -> str:
        """A user page is named after someone, often the author."""
        prefix, _, rest = title.partition(":")
        if prefix not in {*self.user_prefixes, "User", "User talk"}:
            return title
        _, slash, subpage = rest.partition("/")
        return f"{prefix}:{MASK}{slash}{subpage}"

    def summary(self, summary: str) -> str:
        linked = [link["name"] for link in self.links.finditer(summary)]
        if len(linked) > MAX_NAMES:  # More than a wiki has room for, so it came from a file.
            return MASK
        summary = LOGGED_OUT.sub(MASK, self.links.sub(MASK, summary))
        summary = CREDIT.sub(rf"\1{MASK}", summary)
        return MASKS.sub(MASK, _mask_names(summary, [*self.names, *linked]))

    def text(self, text: str, title: str = "") -> str:
        return self._text(text, self._names_on(title))

    def names_someone(self, link_target: str) -> bool:
        return self.links.match(f"[[{link_target}]]") is not None

    def diff(self, diff: Diff, title: str) -> Diff:
        names = self._names_on(title)
        return Diff(
            [
                Hunk(
                    section=self._text(hunk.section, names),
                    before=self._text(hunk.before, names),
                    spans=self._spans(hunk, names),
                    after=self._text(hunk.after, names),
                )
                for hunk in diff.hunks
            ]
        )

    def _names_on(self, title: str) -> list[str]:
        """An editor named after the page's subject, or a short word, is no reason to hide it."""
        subject = self.title(title).lower()
        return [name for name in self.names if len(name) > 2 and name.lower() not in subject]

    def _text(self, text: str, names: list[str]) -> str:
        return MASKS.sub(MASK, self._blot(text, names))

    def _blot(self, text: str, names: list[str]) -> str:
        """Masks character for character, so that positions still hold."""
        linked: list[str] = []

        def blot(link: re.Match[str]) -> str:
            label = link[0].partition("|")[2]
            if len(label.split()) <= SIGNATURE_WORDS or len(linked) == MAX_NAMES:
                return MASK * len(link[0])
            linked.append(link["name"])
            return label.rjust(len(link[0]), MASK)

        text = self.links.sub(blot, text)
        return _mask_names(text, [*names, *linked])

    def _spans(self, hunk: Hunk, names: list[str]) -> list[Span]:
        """A name can straddle spans, so each side is masked whole and then cut up again."""
        old = self._blot(hunk.without(Op.ADDED), names)
        new = self._blot(hunk.without(Op.REMOVED), names)
        spans, old_at, new_at = [], 0, 0
        for op, text in hunk.spans:
            was, now = old[old_at : old_at + len(text)], new[new_at : new_at + len(text)]
            if op == Op.KEPT:
                # The mask sorts first, so what either side hides stays hidden.
                text = was if was == now else "".join(map(min, was, now))
            else:
                text = was if op == Op.REMOVED else now
            old_at += len(text) * (op != Op.ADDED)
            new_at += len(text) * (op != Op.REMOVED)
            spans.append((op, MASKS.sub(MASK, text)))
        return spans


@lru_cache
def _link_pattern(user_prefixes: tuple[str, ...], special: str) -> re.Pattern[str]:
    users = "|".join(map(_either_spacing, ("User", "User talk", *user_prefixes)))
    specials = "|".join(map(_either_spacing, filter(None, ("Special", special))))
    # A special page with a parameter names someone, unless that is a revision or a book number.
    target = rf"(?:{users})\s*:|(?:{specials})\s*:[^/|\[\]\n]{{1,40}}/(?![\d/X-]+[|\]])"
    return re.compile(
        rf"\[\[\s*:?(?:[a-z-]{{1,12}}:){{0,2}}(?:{target})(?P<name>[^/#|\[\]\n]{{0,255}})"
        r"[^\[\]\n]{0,500}(?:\]\])?"
        r"|\{\{\s*(?:subst:)?(?:unsigned[\w -]{0,6}|user|ping|reply to|u)\s*\|[^{}\n]{0,255}\}\}",
        re.IGNORECASE,
    )


def _mask_names(text: str, names: Iterable[str | None]) -> str:
    plain = text.replace("_", " ").casefold()
    for name in sorted({name.strip() for name in names if name}, key=len, reverse=True):
        if name and name.replace("_", " ").casefold() in plain:
            pattern = rf"(?<!{SPACED_LETTER}){_either_spacing(name)}(?!{SPACED_LETTER})"
            text = regex.sub(pattern, MASK * len(name), text, flags=regex.IGNORECASE)
    return text


def _either_spacing(name: str) -> str:
    return "[ _]".join(map(re.escape, re.split("[ _]", name)))
