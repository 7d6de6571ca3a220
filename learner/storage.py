"""Models as skops archives. Loading one runs no code but that of the types listed here."""

from typing import Any
from zipfile import ZIP_DEFLATED

import sklearn
import skops.io

from learner.features.packing import Features

VERSION = f"1-sklearn-{sklearn.__version__}"  # An archive of another version is trained afresh.
TRUSTED = [
    *(f"learner.estimators.{name}" for name in ("Classifier", "Logistic", "Scale")),
    *(f"learner.newcomers.estimators.{name}" for name in ("BetaRatio", "Desirability")),
    "learner.newcomers.betas.Betas",
    "learner.messages.linear.Linear",
    *("learner.model.Model", "learner.prior.Prior", "learner.prior.Stack"),
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.tree._tree.Tree",
]


def version_with(features: Features) -> str:
    return f"{features.version}/{VERSION}"


def dumps(learned: object) -> bytes:
    return bytes(skops.io.dumps(learned, compression=ZIP_DEFLATED, compresslevel=1))


def loads(archive: bytes | memoryview) -> Any:
    return skops.io.loads(bytes(archive), trusted=TRUSTED)
