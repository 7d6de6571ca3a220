"""Tasks as the learner's rows. Whatever is stale is made afresh as it is read, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labeling.learning import priors
from labeling.models import Item, RevertPrior, Task
from labeling.store.features import rebuild_stale
from labeling.support.batching import batches
from labeling.support.database import update_rows
from learner.features.packing import Features
from learner.prior import Prior
from learner.table import PRIOR, Table
from learner.threads import one_thread

BATCH = 2000  # For many more, PostgreSQL would rather read every item than use the index.
STORED = ("item", "item__features_version", "item__features", "item__prior", "item__learned")

Rows = list[tuple[Any, ...]]


class Cached(NamedTuple):
    item_id: int
    version: str
    features: bytes
    prior_id: int | None
    learned: bytes


@dataclass
class Reader:
    kind: str
    features: Features  # As stored, which may be more than a recipe uses.
    prior: RevertPrior | None = None  # Only edits have one.

    @cached_property
    def trained_prior(self) -> Prior | None:
        return priors.load(self.prior) if self.prior and self.prior.is_trained else None

    def read(
        self, task_ids: Iterable[int], *columns: Any, caches: bool = True
    ) -> tuple[Table, Rows]:
        """The tasks that have features, in order of id, each with a row of its id and `columns`.

        `caches` keeps the prior's scores, which is not worth a write for a task seldom read.
        """
        packed, learned, rows = [], [], []
        for batch in batches(sorted(task_ids), BATCH):
            found = self._with_fresh_features(batch, columns)
            items = [Cached(*row[: len(STORED)]) for row in found]
            packed += [item.features for item in items]
            learned += self._learned(items, caches)
            rows += [row[len(STORED) :] for row in found]
        table = self.features.table(packed)
        if self.prior and self.prior.is_trained:
            names = [*self.features.learned_names, PRIOR]
            values = np.frombuffer(b"".join(learned), "<f4").reshape(len(rows), len(names))
            table = table.with_columns(names, values)
        return table, rows

    def _with_fresh_features(self, task_ids: list[int], columns: Iterable[Any]) -> Rows:
        tasks = Task.objects.filter(pk__among=task_ids, item__features__isnull=False)
        wanted = tasks.order_by("pk").values_list(*STORED, "pk", *columns)
        rows, version = list(wanted), self.features.version
        if stale := [row[0] for row in rows if row[1] != version]:
            rebuild_stale(Item.objects.filter(pk__among=stale), self.features, self.kind)
            rows = [row for row in wanted.all() if row[1] == version]
        return rows

    def _learned(self, items: list[Cached], caches: bool) -> list[bytes]:
        if not (self.prior and self.prior.is_trained):
            return []
        scored = {}
        stale = [item for item in items if item.prior_id != self.prior.pk]
        if stale and self.trained_prior:
            table = self.features.table(item.features for item in stale)
            values = one_thread(self.trained_prior.extend)(table).values[:, len(table.names) :]
            pairs = zip(stale, values.astype("<f4"), strict=True)
            scored = {item.item_id: row.tobytes() for item, row in pairs}
        if caches:
            changes = ((learned, self.prior.pk, pk) for pk, learned in scored.items())
            update_rows(Item, ["learned", "prior_id"], changes)
        return [scored.get(item.item_id, item.learned) for item in items]
