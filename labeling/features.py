"""Items' stored features, kept in step with the code that made them."""

from django.db.models import QuerySet

from labeling.batching import batches
from labeling.database import update_rows
from labeling.kinds import edit as edit_kind
from labeling.models import Challenger, Item, Wiki
from learner.choices import DEFAULT_FAMILIES
from learner.diff import Diff
from learner.features import FeatureSet


def feature_set_of(wiki: Wiki) -> FeatureSet:
    """Campaigns share a wiki's items, so these hold every family that any of them uses."""
    contests = Challenger.objects.filter(campaign__wiki=wiki, ended_at=None)
    chosen = [*wiki.campaigns.values_list("families", flat=True)]
    chosen += [recipe["families"] for recipe in contests.values_list("recipe", flat=True)]
    return FeatureSet({*DEFAULT_FAMILIES, *(name for families in chosen for name in families)})


def set_features(item: Item, features: FeatureSet, diff: Diff | None = None) -> None:
    """From the stored rows alone, so a rebuild gives the same values as the import."""
    item.features = features.extract(edit_kind.facts(item, diff), edit_kind.place(item))
    item.features_version = features.version


def rebuild_stale(items: QuerySet[Item], features: FeatureSet) -> None:
    stale = items.exclude(features=None).exclude(features_version=features.version)
    for item_ids in batches(list(stale.values_list("pk", flat=True))):
        rebuilt = Item.objects.filter(pk__in=item_ids).select_related(*edit_kind.RELATIONS)
        for item in rebuilt:
            set_features(item, features)
        rows = ((item.features, item.features_version, None, item.pk) for item in rebuilt)
        update_rows(Item, ["features", "features_version", "prior_id"], rows)
