"""Invented data with a known truth."""

import random

import numpy as np
from scipy.special import expit

from learner.diff import Diff
from learner.edits import Edit
from learner.prior import History
from learner.table import Table

GOOD_WORDS = ["tern", "colony", "migration", "plumage", "coastal", "breeding", "survey", "nest"]
BAD_WORDS = ["poop", "STINKS", "lol", "HAHAHA", "u"]


def numbers(count, seed=0, rarity=3.5):
    """Two columns that matter and two that do not, the answers, and their true probabilities."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(count, 4))
    truth = expit(2 * values[:, 0] + values[:, 1] - rarity)
    return Table.of_numbers("abcd", values), rng.random(count) < truth, truth


def edit(added, **facts):
    return Edit(Diff.between("Terns.", f"Terns. {added}"), **{"size": 99} | facts)


def history(features, count=400, *, good=GOOD_WORDS, bad=BAD_WORDS, gap=" ", pages=1):
    """Only the words tell damage apart. Each editor makes two edits in a row."""
    rng = random.Random(0)
    packed, outcomes = [], []
    for number in range(1, count + 1):
        reverted = rng.random() < 0.3
        text = gap.join(rng.choices(bad if reverted else good, k=3))
        place = (number, number - 1, 1 + number * pages // (count + 1), (number + 1) // 2, number)
        packed.append(features.extract(edit(text), place))
        outcomes.append((reverted, 1, 0))
    return History.of(features.table(packed), outcomes)
