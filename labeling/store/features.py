"""Items' stored features, kept in step with the code that made them."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Q, QuerySet

from labeling.kinds import KINDS
from labeling.models import Campaign, Challenger, Item, Kind, Wiki
from labeling.sources.entries import Exclusion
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
    is_stale = Q(features__isnull=False) & ~Q(features_version=features.version)
    for item_ids in batches(list(items.filter(is_stale).values_list("pk", flat=True))):
        stale = Item.objects.filter(is_stale, pk__among=item_ids)
        rebuilt = KINDS[kind].loaded(stale.defer("features", "learned"))
        for item in rebuilt:
            set_features(item, features)
        with transaction.atomic():
            # Not those that were erased meanwhile.
            free = stale.select_for_update(no_key=True).order_by("pk")
            wanted = set(free.values_list("pk", flat=True))
            rows = ((x.features, x.features_version, None, x.pk) for x in rebuilt if x.pk in wanted)
            update_rows(Item, ["features", "features_version", "prior_id"], rows)


def current_features(
    items: Iterable[Item], features: Features
) -> Iterator[tuple[Item, bytes | Exclusion]]:
    """Of `loaded` items, without those that wait for their text. Writes nothing."""
    for item in items:
        if item.erased_at:
            yield item, Exclusion.HIDDEN
        elif item.features:
            if item.features_version != features.version:
                set_features(item, features)
            yield item, bytes(item.features)
