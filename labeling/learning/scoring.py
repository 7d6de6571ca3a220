"""Probabilities for any items, from a campaign's current model."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.intake import intake_of, named
from labeling.learning import priors
from labeling.learning.rounds import run_round_now
from labeling.learning.versions import is_current
from labeling.models import Campaign, RoundModel
from labeling.models.tasks import EXCLUSION_LABELS
from labeling.sources.entries import Exclusion
from labeling.sources.files import Row
from labeling.support.batching import batches
from learner import storage
from learner.kinds import features_for
from learner.published import Published


def current_model(campaign: Campaign, *, may_train: bool = True) -> Published:
    """Runs a round first if there is none, or if another release made the last."""
    models = RoundModel.objects.filter(round__campaign=campaign)
    stored = models.values_list("pk", "version", "families").last()
    if stored and is_current(stored[1], campaign.kind, stored[2]):
        round_id = stored[0]
    elif may_train:
        round_id = run_round_now(campaign).pk
    else:
        raise Refusal(_("The model is being trained."))
    published = _load(round_id, campaign.kind, campaign.created_at)
    if not published.models:
        raise Refusal(
            _("Campaign %d has no model yet. It needs labels of both kinds, or a history dump.")
            % campaign.pk
        )
    return published


def score_rows(campaign: Campaign, rows: Iterable[Row]) -> Iterator[dict[str, Any]]:
    published, intake = current_model(campaign), intake_of(campaign)
    for batch in batches((intake.read(row, campaign) for row in rows), 200):
        packed = []
        measured = intake.measure(campaign, batch, published.features)
        for listed, found in zip(batch, measured, strict=True):
            if isinstance(found, Exclusion):
                raise listed.row.refusal(
                    _("%(id)s has no text here (%(reason)s)")
                    % {"id": named(listed), "reason": EXCLUSION_LABELS[found]}
                )
            packed.append(found)
        for listed, score in zip(batch, published.score_packed(packed), strict=True):
            yield listed.identity | {"probability": score}


@lru_cache(maxsize=4)
def _load(round_id: int, kind: str, campaign_created_at: object) -> Published:
    """The time tells apart databases that reuse an id, as one that is restored may."""
    stored = RoundModel.objects.select_related("prior").get(pk=round_id)
    features = features_for(kind, stored.families)
    return Published(features, priors.load(stored.prior), storage.loads(stored.archive))
