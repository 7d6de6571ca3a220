"""Items' stored features, kept in step with the code that made them."""

from django.db.models import QuerySet

from labeling.kinds import KINDS
from labeling.models import Campaign, Challenger, Item, Kind, Wiki
from labeling.support.batching import batches
from labeling.support.database import update_rows
from learner.choices import DEFAULT_FAMILIES
from learner.features import FeatureSet
from learner.features.packing import Features
from learner.kinds import features_for


def feature_set_of(wiki: Wiki) -> FeatureSet:
    """Campaigns share a wiki's edits, so these hold every family that any of them uses."""
    contests = Challenger.objects.filter(campaign__wiki=wiki, ended_at=None)
    chosen = [*wiki.campaigns.values_list("families", flat=True)]
    chosen += [recipe["families"] for recipe in contests.values_list("recipe", flat=True)]
    return FeatureSet({*DEFAULT_FAMILIES, *(name for families in chosen for name in families)})


def stored_features(campaign: Campaign) -> Features:
    if campaign.kind == Kind.EDIT:
        return feature_set_of(campaign.wiki)
    return features_for(campaign.kind, ())


def set_features(item: Item, features: Features, facts: object = None) -> None:
    """From the stored rows alone, so a rebuild gives the same values as the import."""
    kind = KINDS[item.kind]
    item.features = features.extract(facts or kind.facts(item), kind.place(item))
    item.features_version = features.version


def rebuild_stale(items: QuerySet[Item], features: Features, kind: str = Kind.EDIT) -> None:
    stale = items.exclude(features=None).exclude(features_version=features.version)
    for item_ids in batches(list(stale.values_list("pk", flat=True))):
        rebuilt = KINDS[kind].loaded(Item.objects.filter(pk__in=item_ids))
        for item in rebuilt:
            set_features(item, features)
        rows = ((item.features, item.features_version, None, item.pk) for item in rebuilt)
        update_rows(Item, ["features", "features_version", "prior_id"], rows)
