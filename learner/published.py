"""A campaign's model, ready to score edits anywhere.

from learner.published import Published
from learner.edits import Edit

model = Published.load("enwiki-campaign-1-model.zip")
model.score([Edit.between(old_text, new_text, summary="typo", logged_out=True)])
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import IO
from zipfile import ZipFile

from learner import storage
from learner.features.packing import Features
from learner.kinds import features_for
from learner.model import Model
from learner.prior import Prior
from learner.table import Array, Table
from learner.threads import one_thread


@dataclass(frozen=True)
class Published:
    features: Features
    prior: Prior | None
    models: dict[str, Model]  # By question.

    @classmethod
    def load(cls, file: str | PathLike[str] | IO[bytes]) -> "Published":
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            features = features_for(manifest.get("kind", "edit"), manifest["families"])
            if manifest["version"] != (ours := storage.version_with(features)):
                raise ValueError(f"This model needs {manifest['version']}, and here is {ours}.")
            parts = {n: storage.loads(archive.read(n)) for n in archive.namelist() if ".skops" in n}
        return cls(features, parts.get("prior.skops"), parts["models.skops"])

    def score(self, items: Iterable[object]) -> list[dict[str, float]]:
        """For each edit, or item of the model's kind, each question's probability of a yes."""
        return self.score_packed([self.features.extract(item) for item in items])

    def score_packed(self, packed: list[bytes]) -> list[dict[str, float]]:
        columns = self.probabilities(self.features.table(packed))
        rows = zip(*(column.round(6).tolist() for column in columns.values()), strict=True)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    @one_thread
    def probabilities(self, table: Table) -> dict[str, Array]:
        """From a table of the fixed features alone."""
        table = self.prior.extend(table) if self.prior else table
        return {name: model.probability(table) for name, model in self.models.items()}
