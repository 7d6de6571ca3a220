"""The tree ensemble that answers one question."""

from typing import TypeAlias

import numpy as np
import skops.io
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

Matrix = NDArray[np.floating]
Model: TypeAlias = RandomForestClassifier


def fit(features: Matrix, answers: NDArray[np.bool_], *, seed: int) -> Model | None:
    """None until both answers have been seen, since one class teaches nothing."""
    if len(np.unique(answers)) < 2:
        return None
    # Pure leaves would make every tree certain, and BALD the same as entropy.
    forest = RandomForestClassifier(n_estimators=100, min_samples_leaf=2, random_state=seed)
    return forest.fit(features, answers)


def dumps(models: dict[str, Model]) -> bytes:
    return bytes(skops.io.dumps(models, compression=8))


def loads(stored: bytes) -> dict[str, Model]:
    return dict(skops.io.loads(stored, trusted=["sklearn.tree._tree.Tree"]))
