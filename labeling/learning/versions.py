"""Models that another release, or another scikit-learn, made."""

from datetime import timedelta

from django.utils import timezone

from labeling.learning.schedule import request_round
from labeling.models import Round, RoundModel
from learner import storage
from learner.kinds import features_for

RETRY_AFTER = timedelta(hours=1)


def is_current(version: str, kind: str, families: list[str]) -> bool:
    return version == storage.version_with(features_for(kind, families))


def retrain_outdated() -> None:
    """Even a closed campaign's, since it may serve scores."""
    failed = Round.objects.filter(status=Round.Status.FAILED)
    models = RoundModel.objects.values_list(
        "round__campaign", "version", "round__campaign__kind", "families"
    )
    for campaign_id, version, kind, families in models:
        if is_current(version, kind, families):
            continue
        rounds = Round.objects.filter(campaign=campaign_id)
        lately = failed.filter(campaign=campaign_id, ended_at__gt=timezone.now() - RETRY_AFTER)
        if not (lately.exists() or rounds.filter(status=Round.Status.RUNNING).exists()):
            request_round(campaign_id, at_once=True)
