"""A message as a few numbers and some bags of hashed n-grams."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain, pairwise

import regex

from learner.diff import WORD
from learner.features import reading
from learner.features.packing import Features, Measures
from learner.features.reading import hash_runs, hash_words, share, words_of
from learner.messages import wikitext
from learner.messages.facts import Message
from learner.messages.patterns import KINDS
from learner.messages.roles import ROLE_OF
from learner.messages.sentiment import Lexicon, default_lexicon
from learner.messages.signatures import unsigned

WORDING_LENGTH, LETTERS_LENGTH, MOST_LINKS = 2000, 400, 50
NEGATION_REACH = PAIR_REACH = 3
POLAR = 0.25  # A word that leans less than this is neutral.

TOKEN = regex.compile(rf"[:;]-?[()DP](?!\w)|{WORD}|[?!.]+|\S")
SENTENCE_END = re.compile(r"(?<=[.?!。？！؟।])\s+|\n")
CONTRACTED_NOT = re.compile(r"(?<=can)['’]t\b|n['’]t\b(?<!can.t)")
DIGITS = re.compile(r"\d+")

Sentence = list[str]


class Bag(IntEnum):
    WORDS = reading.Bag.ADDED_WORDS  # Where batches look for near-duplicates.
    PAIRS = 3
    LETTERS = 4
    EDGES = 5
    ROLES = 6
    LINKS = 7
    ROLE_RUNS = 8
    ROLE_PAIRS = 9


class MessageFeatures(Features):
    version = "me1"
    names = (
        *(f"{kind}_pattern" for kind in KINDS),
        *("positive", "negative", "most_positive", "most_negative", "opening_sentiment"),
        *("characters", "sentences", "links", "capitals", "questions", "exclamations"),
    )
    word_bags = tuple(map(int, Bag))

    def read(self, message: Message) -> Measures:
        source = unsigned(wikitext.clipped(message.text))
        links, wording = wikitext.names(source), wikitext.wording(source)
        found = message.patterns.matching(links, wording)
        text = wikitext.clipped(DIGITS.sub("0", wording).strip(), WORDING_LENGTH)
        sentences = _sentences(text)
        lexicon = message.lexicon or default_lexicon()
        leanings = [list(_leanings(sentence, lexicon)) for sentence in sentences]
        roles = [list(map(_role, *pair)) for pair in zip(sentences, leanings, strict=True)]
        values = [
            *(kind in found for kind in KINDS),
            *_sentiment(leanings),
            *(len(text), len(sentences), len(links), share(sum(map(str.isupper, text)), len(text))),
            *(text.count("?"), text.count("!")),
        ]
        letters = wikitext.clipped(" ".join(text.lower().split()), LETTERS_LENGTH)
        bags = {
            Bag.WORDS: _hashed(chain(*sentences)),
            Bag.PAIRS: _hashed(_runs(sentences, 2)),
            Bag.LETTERS: hash_runs(f" {letters} ", (3, 4)),
            Bag.EDGES: _hashed(chain(_edges(sentences), _edges(roles))),
            Bag.ROLES: _hashed(role for role in chain(*roles) if role.startswith("<")),
            Bag.ROLE_RUNS: _hashed(chain(*(_runs(roles, length) for length in (1, 2, 3)))),
            Bag.ROLE_PAIRS: _hashed(chain(*map(_near_pairs, roles))),
            Bag.LINKS: _hashed(_link_grams(links[:MOST_LINKS])),
        }
        return Measures(values, bags)


def _sentences(text: str) -> list[Sentence]:
    parts = SENTENCE_END.split(CONTRACTED_NOT.sub(" not", text.lower()))
    return [tokens for part in parts if (tokens := TOKEN.findall(part))]


def _leanings(sentence: Sentence, lexicon: Lexicon) -> Iterator[float]:
    """Each word's sentiment. Soon after a negation it is reversed, and weaker."""
    negated_until = -1
    for position, word in enumerate(sentence):
        positive, negative = lexicon.get(word, (0, 0))
        yield (positive - negative) * (-0.5 if position <= negated_until else 1)
        if ROLE_OF.get(word) == "negation":
            negated_until = position + NEGATION_REACH


def _sentiment(leanings: Sequence[Sequence[float]]) -> list[float]:
    positive = [leaning for leaning in chain(*leanings) if leaning > 0]
    negative = [-leaning for leaning in chain(*leanings) if leaning < 0]
    strongest = max(positive, default=0), max(negative, default=0)
    return [sum(positive), sum(negative), *strongest, sum(chain(*leanings[:1]))]


def _role(word: str, leaning: float) -> str:
    if word in ROLE_OF:
        return f"<{ROLE_OF[word]}>"
    if abs(leaning) >= POLAR:
        return "<positive>" if leaning > 0 else "<negative>"
    return "_" if word.isalnum() else word


def _runs(sentences: Iterable[Sentence], length: int) -> Iterator[str]:
    for sentence in sentences:
        tokens = ["^", *sentence]
        yield from map(" ".join, zip(*(tokens[start:] for start in range(length)), strict=False))


def _near_pairs(roles: Sentence) -> Iterator[str]:
    """Roles in order, whatever plain words lie between them."""
    marked = [role for role in roles if role.startswith(("<", "?", "!"))]
    for position, first in enumerate(marked, 1):
        yield from (f"{first} {second}" for second in marked[position : position + PAIR_REACH])


def _edges(sentences: Sequence[Sentence]) -> Iterator[str]:
    """How sentences open and close: "Please stop" is not "Could you please"."""
    for position, sentence in enumerate(sentences):
        for length in (1, 2, 3):
            opening = " ".join(sentence[:length])
            yield from (f"^ {opening}", f"{min(position, 1)} {opening}")
        yield f"{sentence[0]} … {sentence[-1]}"
        yield f"{' '.join(sentence[-2:])} $"


def _link_grams(links: Sequence[str]) -> Iterator[str]:
    """Each page, the words of its name, and each two pages in a row."""
    yield from (f"[{link}]" for link in links)
    yield from chain.from_iterable(map(words_of, links))
    yield from map("|".join, pairwise(links))


def _hashed(grams: Iterable[str]) -> list[int]:
    return sorted(set(hash_words(grams)))
