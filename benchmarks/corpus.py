"""The public data that the learner is measured on, read as the commands read it."""

import os
from functools import cache
from math import inf
from pathlib import Path

from benchmarks import Missing
from labeling.learning.labelled_files import read_history, read_labelled
from learner.choices import FAMILIES
from learner.features import FeatureSet
from learner.prior import History
from learner.table import Array, Table

CORPUS = Path(os.environ.get("WINNOW_CORPUS", "../shared/data"))
ROCKET, ANARCHISM = "Rocket-*.xml.xz", "enwiki-Anarchism-*"
EVERYTHING = FeatureSet(FAMILIES)
ROCKET_TRAINING_ROWS = 726


def files(pattern: str, folder: Path = CORPUS) -> list[Path]:
    if found := sorted(folder.glob(pattern)):
        return found
    raise Missing(f"{folder} has no {pattern}. WINNOW_CORPUS names the data's folder.")


def file(pattern: str, folder: Path = CORPUS) -> Path:
    return files(pattern, folder)[0]


@cache
def labelled(name: str) -> tuple[Table, Array]:
    return read_labelled(file(f"*/{name}.*"), "vandalism", EVERYTHING)


def dumps(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in files(f"dumps/{pattern}")]


@cache
def history(*patterns: str, before: float = inf) -> History:
    """Revisions from `before` on are never read, so neither are their reverts."""
    return read_history(dumps(*patterns), EVERYTHING, before=before)
