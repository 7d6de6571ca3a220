"""Two probabilistic grammars, of reverted and of kept text (after Harpalani et al. 2011).

The parse is shallow and needs no trained tagger. A text is sentences, a sentence is clauses, a
clause is phrases, and a phrase starts at a short word, which in most languages is a function word.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any
from zlib import crc32

import numpy as np

from learner.diff import tokenise
from learner.features.reading import Bag, Examples, Reading
from learner.table import BAG_SIZE, Array, Table, per_row, row_means

VERSION = 1
MAX_LENGTH = 600
SHORT_WORD = 3
SYMBOLS = ("text", "sentence", "clause", "phrase")
RULES_PER_SYMBOL = BAG_SIZE // len(SYMBOLS)
SENTENCE = re.compile(r"([^.!?。！？؟।\n]+)([.!?。！？؟।]{0,2})")
CLAUSE_BREAK = re.compile(r"[,;:、，،]")
LEARNED_NAMES = ("grammar_ratio", "grammar_mean_ratio", "grammar_surprise")

Production = tuple[str, tuple[str, ...]]


def productions(text: str) -> Iterator[Production]:
    sentences = [found for found in SENTENCE.findall(text) if not found[0].isspace()]
    if sentences:
        yield "text", tuple(ending for _, ending in sentences[:3])
    for body, ending in sentences:
        clauses = list(filter(None, map(_phrases, CLAUSE_BREAK.split(body))))
        yield "sentence", (*(clause[0][0] for clause in clauses[:2]), ending)
        for clause in clauses:
            yield "clause", tuple(phrase[0] for phrase in clause[:3])
            yield from (("phrase", tuple(phrase[:3])) for phrase in clause)


def hash_tokens(reading: Reading) -> dict[Bag, Any]:
    rules = [
        SYMBOLS.index(symbol) * RULES_PER_SYMBOL + crc32(" ".join(rule).encode()) % RULES_PER_SYMBOL
        for symbol, rule in productions(reading.added[:MAX_LENGTH])
    ]
    return {Bag.PRODUCTIONS: rules}


def learn(examples: Examples) -> dict[str, Any]:
    uses = examples.table.bag(Bag.PRODUCTIONS).T
    knowledge = {}
    for name, chosen in [("reverted", examples.reverted), ("kept", ~examples.reverted)]:
        counts = (uses @ (examples.weights * chosen)).reshape(len(SYMBOLS), -1)
        seen = counts / (counts.sum(axis=1, keepdims=True) + 1)
        knowledge[name] = np.log(0.7 * seen + 0.3 / RULES_PER_SYMBOL).ravel().astype(np.float32)
    return knowledge


def apply(knowledge: dict[str, Any], table: Table) -> Array:
    bag = table.bag(Bag.PRODUCTIONS)
    kept = knowledge["kept"][bag.indices]
    ratio = knowledge["reverted"][bag.indices] - kept
    return np.column_stack([per_row(bag, ratio), row_means(bag, ratio), row_means(bag, -kept)])


def _phrases(clause: str) -> list[list[str]]:
    phrases: list[list[str]] = []
    for tag, _ in groupby(_tag(token) for token in tokenise(clause) if not token.isspace()):
        if not phrases or not tag.startswith("<"):
            phrases.append([])
        phrases[-1].append(tag)
    return phrases


def _tag(token: str) -> str:
    if token.isdigit():
        return "<number>"
    if len(token) <= SHORT_WORD:
        return token
    return "<SHOUT>" if token.isupper() else "<Name>" if token.istitle() else "<word>"
