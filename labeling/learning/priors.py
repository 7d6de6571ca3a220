"""Each wiki's revert prior: training it on stored history, and storing what it says of items."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db.models import Max, Min, QuerySet

from labeling.models import Edit, Item, ItemText, RevertPrior, Wiki
from labeling.store.features import rebuild_stale
from labeling.support.batching import batches
from labeling.support.database import update_rows
from learner import edits, prior, storage
from learner.diff import Diff
from learner.features import FeatureSet, language
from learner.features.packing import Features
from learner.features.reading import Examples, Reading
from learner.prior import History, Prior
from learner.table import PRIOR, Table
from learner.threads import one_thread

MAX_HISTORY = 60_000
WORDS_SHOWN = 300


def current_prior(wiki: Wiki, features: FeatureSet) -> RevertPrior:
    """Trained now, if history, the admins' words or the code have changed since the last."""
    wiki.refresh_from_db()
    stamp = f"{wiki.history_version}/{features.version}/{storage.VERSION}"
    if found := wiki.priors.filter(stamp=stamp).defer("archive").first():
        return found
    item_ids, history = load_history(wiki, features)
    trained = one_thread(prior.fit)(history, features, wiki.listed_words)
    details = {
        "edits": len(history.reverted),
        "reverted": int(history.reverted.sum()),
        "is_trained": trained is not None,
        "archive": storage.dumps(trained),
        "words": _learned_words(item_ids, history) if trained else {},
    }
    return wiki.priors.get_or_create(stamp=stamp, defaults=details)[0]


def load_history(wiki: Wiki, features: FeatureSet) -> tuple[list[int], History]:
    """The sampled edits whose outcome is known. The audit partition trains nothing."""
    items = wiki.items.filter(
        in_audit_partition=False,
        erased_at=None,
        edit__sample_probability__isnull=False,
        edit__reverted_for_damage__isnull=False,
    )
    # Among edits too young to be decided, only the reverted ones have an outcome.
    undecided = Edit.objects.filter(item__wiki=wiki, reverted_for_damage=None).exclude(
        sample_probability=None
    )
    young = undecided.aggregate(first=Min("timestamp"), last=Max("timestamp"))
    if young["first"]:
        items = items.exclude(edit__timestamp__range=(young["first"], young["last"]))
    rebuild_stale(items, features)
    item_ids = list(items.exclude(features=None).order_by("pk").values_list("pk", flat=True))
    if len(item_ids) > MAX_HISTORY:
        item_ids = sorted(random.Random(0).sample(item_ids, MAX_HISTORY))
    outcome = (f"edit__{name}" for name in ("reverted_for_damage", "sample_probability"))
    rows = _rows(item_ids, "features", *outcome, "edit__editor_edits")
    return item_ids, History.of(features.table(row[0] for row in rows), [row[1:] for row in rows])


def load(stored: RevertPrior | None) -> Prior | None:
    found: Prior | None = storage.loads(stored.archive) if stored else None
    return found


def score_stale(items: QuerySet[Item], stored: RevertPrior, features: FeatureSet) -> None:
    """Store the prior's learned features and score on the items that lack them."""
    stale = items.filter(features_version=features.version).exclude(prior=stored)
    item_ids = list(stale.order_by("pk").values_list("pk", flat=True))
    trained = load(stored) if item_ids and stored.is_trained else None
    for batch in batches(item_ids, 5000):
        learned = np.empty((len(batch), 0), "<f4")
        if trained:
            table = features.table(packed for (packed,) in _rows(batch, "features"))
            learned = one_thread(trained.extend)(table).values[:, len(table.names) :].astype("<f4")
        rows = ((row.tobytes(), stored.pk, pk) for row, pk in zip(learned, batch, strict=True))
        update_rows(Item, ["learned", "prior_id"], rows)


def table_of(
    rows: Sequence[Sequence[Any]], stored: RevertPrior | None, features: Features
) -> Table:
    """From rows that start with items' `features` and `learned`."""
    table = features.table(row[0] for row in rows)
    if not (stored and stored.is_trained):
        return table
    names = [*features.learned_names, PRIOR]
    learned = np.frombuffer(b"".join(row[1] for row in rows), "<f4")
    return table.with_columns(names, learned.reshape(len(rows), len(names)))


def _rows(item_ids: Iterable[int], *columns: str) -> list[tuple[Any, ...]]:
    items = Item.objects.order_by("pk").values_list(*columns)
    return [row for batch in batches(item_ids) for row in items.filter(pk__in=batch)]


def _learned_words(item_ids: list[int], history: History) -> dict[str, list[str]]:
    """The models know words only as hashes, so the reverted edits are read again to name them."""
    uses: Counter[str] = Counter()
    for batch in batches(np.array(item_ids)[history.reverted].tolist()):
        for body in ItemText.objects.filter(pk__in=batch).values_list("body", flat=True):
            uses.update(
                {word.lower() for word in Reading(edits.Edit(Diff.unpack(body))).added_words}
            )
    knowledge = language.learn(Examples(history.table, history.reverted, history.weights))
    common = sorted(word for word, count in uses.items() if count >= language.MIN_USES)
    kinds = language.sort_words(knowledge, common)
    return {kind: words[:WORDS_SHOWN] for kind, words in kinds.items()}
