"""Seeded choices that put off repeating themselves."""

import random
import re
from collections.abc import Sequence
from typing import TypeVar, cast

from labeling.practice.content import Rule

T = TypeVar("T")


class Chance(random.Random):
    def __init__(self, seed: int, phrases: dict[str, list[str]]) -> None:
        super().__init__(seed)
        self._phrases = phrases
        self._decks: dict[str, list[object]] = {}

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def deal(self, deck: str, cards: Sequence[T]) -> T:
        """One of the cards, none of which comes up again until all have."""
        if not self._decks.get(deck):
            self._decks[deck] = list(self.sample(cards, len(cards)))
        return cast(T, self._decks[deck].pop())

    def phrase(self, name: str) -> str:
        return self.deal(name, self._phrases[name])

    def fill(self, template: str) -> str:
        """Replaces `$name` with a phrase, and `$name*40` with 40 copies of one."""
        return re.sub(
            r"\$([a-z_]+)(?:\*(\d+))?",
            lambda slot: self.phrase(slot[1]) * int(slot[2] or 1),
            template,
        )

    def apply(self, rule: Rule, text: str) -> tuple[str, str] | None:
        """The changed text and a summary, or None if the rule changes nothing here."""
        matches = list(re.finditer(rule.find, text, re.MULTILINE))
        if not matches:
            return None
        match = self.choice(matches)
        changed = text[: match.start()] + match.expand(self.fill(rule.put)) + text[match.end() :]
        if changed == text:
            return None
        return changed, match.expand(self.fill(self.choice(rule.summaries)))
