"""What is known about a talk message."""

from dataclasses import dataclass

from learner.messages.patterns import DEFAULT, Patterns
from learner.messages.sentiment import Lexicon


@dataclass(frozen=True)
class Message:
    text: str  # Wikitext.
    patterns: Patterns = DEFAULT
    lexicon: Lexicon | None = None  # With none, the one that vaderSentiment ships.
