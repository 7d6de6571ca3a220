"""Each wiki's revert prior: training it on stored history."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db.models import Exists, Max, Min, OuterRef, QuerySet

from labeling.models import Edit, Item, ItemText, Kind, Part, RevertPrior, Wiki
from labeling.store.features import rebuild_stale
from labeling.support.batching import batches
from learner import edits, prior, storage
from learner.diff import Diff
from learner.features import FeatureSet, language
from learner.features.reading import Examples, Reading
from learner.prior import History, Prior
from learner.threads import one_thread

MAX_HISTORY = 60_000
WORDS_SHOWN = 300


def stamp_of(wiki: Wiki, features: FeatureSet) -> str:
    wiki.refresh_from_db()
    return f"{wiki.history_version}/{storage.version_with(features)}"


def latest_prior(wiki: Wiki, features: FeatureSet) -> RevertPrior | None:
    """The latest that this release can read, though history may have changed since."""
    readable = wiki.priors.filter(stamp__endswith=f"/{storage.version_with(features)}")
    return readable.defer("archive").last()


def current_prior(wiki: Wiki, features: FeatureSet) -> RevertPrior:
    """Trained now, if history, the admins' words or the code have changed since the last."""
    stamp = stamp_of(wiki, features)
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
    items = items.exclude(Exists(of_audited_newcomers().filter(edit=OuterRef("pk"))))
    # Among edits too young to be decided, only the reverted ones have an outcome.
    undecided = Edit.objects.filter(item__wiki=wiki, reverted_for_damage=None).exclude(
        sample_probability=None
    )
    young = undecided.aggregate(first=Min("timestamp"), last=Max("timestamp"))
    if young["first"]:
        items = items.exclude(edit__timestamp__range=(young["first"], young["last"]))
    item_ids = list(items.exclude(features=None).order_by("pk").values_list("pk", flat=True))
    if len(item_ids) > MAX_HISTORY:
        item_ids = sorted(random.Random(0).sample(item_ids, MAX_HISTORY))
    for batch in batches(item_ids):
        rebuild_stale(Item.objects.filter(pk__among=batch), features)
    outcome = (f"edit__{name}" for name in ("reverted_for_damage", "sample_probability"))
    rows = _rows(item_ids, "features", *outcome, "edit__editor_edits")
    return item_ids, History.of(features.table(row[0] for row in rows), [row[1:] for row in rows])


def of_audited_newcomers() -> QuerySet[Part]:
    return Part.objects.filter(whole__kind=Kind.NEWCOMER, whole__in_audit_partition=True)


def load(stored: RevertPrior | None) -> Prior | None:
    found: Prior | None = storage.loads(stored.archive) if stored else None
    return found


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
