"""Lexicons: how positive and how negative each word is, from 0 to 1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files

Lexicon = Mapping[str, tuple[float, float]]

STRONGEST_VALENCE = 4


@cache
def default_lexicon() -> Lexicon:
    """VADER's (Hutto and Gilbert 2014), in which a word has one signed valence."""
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line)
    valences = {word.lower(): float(mean) / STRONGEST_VALENCE for word, mean, *_ in rows}
    return {word: (max(valence, 0), max(-valence, 0)) for word, valence in valences.items()}


def read_sentiwordnet(lines: Iterable[str]) -> dict[str, tuple[float, float]]:
    """A word's nth sense weighs 1/n. Phrases and wholly neutral words are left out."""
    senses = defaultdict(list)
    for number, line in enumerate(lines, 1):
        if (row := line.strip("\ufeff \t\r\n")) and not row.startswith("#"):
            try:
                for word, *sense in _senses(row):
                    senses[word].append(sense)
            except ValueError:
                raise ValueError(f"Line {number} is not in SentiWordNet's format.") from None
    means = {word: _weighted_means(found) for word, found in senses.items() if "_" not in word}
    if not (lexicon := {word: scores for word, scores in means.items() if any(scores)}):
        raise ValueError("The file has none of SentiWordNet's scores.")
    return lexicon


def _senses(row: str) -> Iterator[tuple[str, float, float, float]]:
    _, _, positive, negative, terms, *_ = row.split("\t")
    for term in terms.split():
        word, rank = term.rsplit("#", 1)
        if not (0 <= float(positive) <= 1 and 0 <= float(negative) <= 1 and int(rank) > 0):
            raise ValueError(row)
        yield word.lower(), 1 / int(rank), float(positive), float(negative)


def _weighted_means(senses: list[list[float]]) -> tuple[float, float]:
    total = sum(weight for weight, _, _ in senses)
    positive, negative = (sum(sense[0] * sense[side] for sense in senses) for side in (1, 2))
    return round(positive / total, 3), round(negative / total, 3)
