"""What is left to the background, because it grows with the campaign."""

import logging
from collections.abc import Callable

from django.utils import timezone

from labeling.campaigns.clearing import clear
from labeling.judging.standings import update_standings
from labeling.learning import priors, sizes
from labeling.learning.schedule import request_chore, request_round
from labeling.learning.summing import keep_summaries
from labeling.learning.training import learn
from labeling.models import Campaign, Chore, Item, Kind, RoundModel
from labeling.quality.frames import load_frame
from labeling.quality.steering import steer_draw
from labeling.store.features import feature_set_of, rebuild_stale, stored_features
from labeling.support.database import OUTAGES
from labeling.support.locks import expiry, lock_kept
from learner import storage

logger = logging.getLogger(__name__)

REST = 9  # A chore rests this many times as long as it took.


def run_chore(chore_id: int) -> None:
    """One that fails waits to be asked for afresh. One whose worker dies is taken up again."""
    row = Chore.objects.filter(pk=chore_id)
    if not row.unclaimed().update(locked_until=expiry()):
        return
    chore, started_at = row.select_related("campaign__wiki", "campaign__form").get(), timezone.now()
    try:
        with lock_kept(row):
            WORK[chore.kind](chore.campaign)
    except OUTAGES:
        raise
    except Exception:
        logger.exception("The %s failed", chore)
    now = timezone.now()
    rest = 0 if chore.kind == Chore.Kind.GROUNDWORK else REST  # Rounds wait for that one.
    done = "" if chore.kind == Chore.Kind.CLEARING else chore.wanted  # That one deletes itself.
    row.update(done=done, locked_until=now + (now - started_at) * rest)


def awaits_groundwork(campaign: Campaign) -> bool:
    """Asks for groundwork, if a large pool has no model that this release can read."""
    if not sizes.has_large_pool(campaign):
        return False
    features = stored_features(campaign)
    version = storage.version_with(features)
    last = RoundModel.objects.filter(round__campaign=campaign).values_list("pk", "version").last()
    if last and last[1] == version:
        return False
    stamp = f"{last[0] if last else 0}/{version}"
    return request_chore(campaign, Chore.Kind.GROUNDWORK, stamp)


def keep_prior_current(campaign: Campaign) -> None:
    if campaign.kind == Kind.EDIT and sizes.has_large_pool(campaign):
        stamp = priors.stamp_of(campaign.wiki, feature_set_of(campaign.wiki))
        if not campaign.wiki.priors.filter(stamp=stamp).exists():
            request_chore(campaign, Chore.Kind.PRIOR, stamp)


def _lay_groundwork(campaign: Campaign) -> None:
    """A rehearsal, which trains the prior and rebuilds whatever a round reads."""
    load_frame(campaign, learn(campaign, seed=0, ranks=False))


def _train_prior(campaign: Campaign) -> None:
    priors.current_prior(campaign.wiki, feature_set_of(campaign.wiki))
    request_round(campaign.pk, at_once=True)


def _rebuild_features(campaign: Campaign) -> None:
    items = Item.objects.filter(tasks__campaign=campaign)
    rebuild_stale(items, stored_features(campaign), campaign.kind)


def _update_standings(campaign: Campaign) -> None:
    update_standings(campaign)
    keep_summaries(campaign)


def _steer(campaign: Campaign) -> None:
    steer_draw(campaign, learn(campaign, seed=0, ranks=False))


WORK: dict[str, Callable[[Campaign], None]] = {
    Chore.Kind.GROUNDWORK: _lay_groundwork,
    Chore.Kind.PRIOR: _train_prior,
    Chore.Kind.FEATURES: _rebuild_features,
    Chore.Kind.STANDINGS: _update_standings,
    Chore.Kind.STEERING: _steer,
    Chore.Kind.CLEARING: clear,
}
