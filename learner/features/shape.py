"""What the changed text looks like, in any language."""

import re
from typing import NamedTuple

from learner.diff import Op
from learner.edits import Edit

VERSION = 1
SAMPLE_LENGTH = 2000
CHARACTER_RUN = re.compile(r"(\S)\1+")


class Features(NamedTuple):
    hunks: int
    added_length: int
    removed_length: int
    upper_share: float
    digit_share: float
    markup_share: float
    exclamations: int
    longest_run: int
    longest_word: int
    links_change: int
    external_links_change: int
    references_change: int
    templates_change: int


NAMES = Features._fields


def extract(edit: Edit) -> Features:
    added, removed = edit.diff.text(Op.ADDED), edit.diff.text(Op.REMOVED)
    sample = added[:SAMPLE_LENGTH]
    length = len(sample) + 1
    return Features(
        hunks=len(edit.diff.hunks),
        added_length=len(added),
        removed_length=len(removed),
        upper_share=sum(map(str.isupper, sample)) / length,
        digit_share=sum(map(str.isdigit, sample)) / length,
        markup_share=sum(map(sample.count, "[]{}|=<>")) / length,
        exclamations=sample.count("!"),
        longest_run=max((len(run[0]) for run in CHARACTER_RUN.finditer(sample)), default=0),
        longest_word=max(map(len, sample.split()), default=0),
        links_change=added.count("[[") - removed.count("[["),
        external_links_change=added.count("://") - removed.count("://"),
        references_change=added.count("<ref") - removed.count("<ref"),
        templates_change=added.count("{{") - removed.count("{{"),
    )
