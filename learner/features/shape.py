"""What the changed text looks like, in any language."""

import re
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from learner.diff import Op, Span
from learner.features.reading import SAMPLE_LENGTH, Reading, share

VERSION = 1
LETTER_RUN = re.compile(r"([^\W\d])\1+")
MARKUP, PUNCTUATION = "[]{}|=<>", ',.;:()"、。،।'


class Features(NamedTuple):
    changes: int
    size_change: int
    added_length: int
    removed_length: int
    added_words: int
    removed_words: int
    upper_share: float
    shouted_share: float
    lower_share: float
    capitalised_share: float
    digit_share: float
    removed_digit_share: float
    markup_share: float
    removed_markup_share: float
    punctuation_share: float
    exclamations: int
    longest_run: int
    longest_word: int
    mean_word: float
    letter_variety: float
    word_variety: float
    similarity: float
    ends_cleanly: bool
    links_change: int
    external_links_change: int
    references_change: int
    templates_change: int


class Setting(NamedTuple):
    """How the change sits in its page, which an excerpt cannot tell."""

    hunks: int | None = None
    kept_length: int | None = None
    novelty: float | None = None
    at_line_start: bool | None = None
    at_line_end: bool | None = None


NAMES = Features._fields + Setting._fields
OPTIONAL = ((Setting._fields, 0.3),)


def measure(reading: Reading) -> tuple[float | None, ...]:
    return *_change(reading), *(Setting() if reading.edit.size is None else _setting(reading))


def _setting(reading: Reading) -> Setting:
    hunks, kept = reading.edit.diff.hunks, reading.edit.diff.text(Op.KEPT)
    around = [text for hunk in hunks[:5] for text in (hunk.before, hunk.after)]
    context = " ".join([kept[:SAMPLE_LENGTH], reading.removed_sample, *around]).lower()
    words = reading.added_words[:50]
    return Setting(
        hunks=len(hunks),
        kept_length=len(kept),
        novelty=share(sum(word.lower() not in context for word in words), len(words)),
        at_line_start=any(hunk.spans[0][0] == Op.ADDED for hunk in hunks),
        at_line_end=any(_ends_with_addition(hunk.spans) for hunk in hunks),
    )


def _change(reading: Reading) -> Features:
    hunks, added, removed = reading.edit.diff.hunks, reading.added, reading.removed
    sample, words = reading.added_sample, reading.added_words
    letters, removed_letters = "".join(words), "".join(reading.removed_words)
    upper = sum(map(str.isupper, letters))
    return Features(
        changes=sum(op != Op.KEPT for hunk in hunks for op, _ in hunk.spans),
        size_change=len(added) - len(removed),
        added_length=len(added),
        removed_length=len(removed),
        added_words=len(words),
        removed_words=len(reading.removed_words),
        upper_share=share(upper, upper + sum(map(str.islower, letters))),
        shouted_share=share(sum(len(word) > 1 and word.isupper() for word in words), len(words)),
        lower_share=share(sum(map(str.islower, words)), len(words)),
        capitalised_share=share(sum(map(str.istitle, words)), len(words)),
        digit_share=share(sum(map(str.isdigit, letters)), len(letters)),
        removed_digit_share=share(sum(map(str.isdigit, removed_letters)), len(removed_letters)),
        markup_share=_share_of(MARKUP, sample),
        removed_markup_share=_share_of(MARKUP, reading.removed_sample),
        punctuation_share=_share_of(PUNCTUATION, sample),
        exclamations=sum(map(sample.count, "!?！？؟")),
        longest_run=max((len(run[0]) for run in LETTER_RUN.finditer(letters.lower())), default=0),
        longest_word=max(map(len, words), default=0),
        mean_word=share(len(letters), len(words)),
        letter_variety=share(len(set(letters)), len(letters) ** 0.5),
        word_variety=share(len(set(map(str.lower, words))), len(words)),
        similarity=ratio(letters[:200].lower(), removed_letters[:200].lower()),
        ends_cleanly=added.rstrip().endswith((".", "]", "}", ">", "。", "।")),
        links_change=added.count("[[") - removed.count("[["),
        external_links_change=added.count("http") - removed.count("http"),
        references_change=added.count("<ref") - removed.count("<ref"),
        templates_change=added.count("{{") - removed.count("{{"),
    )


def _share_of(characters: str, text: str) -> float:
    return share(sum(map(text.count, characters)), len(text))


def _ends_with_addition(spans: list[Span]) -> bool:
    return next((op == Op.ADDED for op, text in reversed(spans) if not text.isspace()), False)
