"""Each kind of item's features, by the kind's name."""

from collections.abc import Callable, Collection

from learner.features import FeatureSet
from learner.features.packing import Features
from learner.messages.features import MessageFeatures
from learner.newcomers.features import NewcomerFeatures
from learner.pages import PageFeatures
from learner.sessions import SessionFeatures

FEATURES: dict[str, Callable[[], Features]] = {
    "message": MessageFeatures,
    "newcomer": NewcomerFeatures,
    "page": PageFeatures,
    "session": SessionFeatures,
}


def features_for(kind: str, families: Collection[str]) -> Features:
    """Only edits have a choice of families."""
    return FEATURES[kind]() if kind in FEATURES else FeatureSet(families)
