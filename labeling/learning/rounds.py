"""A round: train on the verdicts so far, and rank the pool for the queue."""

import logging
import time
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.judging.standings import mark_doubts, update_standings
from labeling.learning import priors, sizes
from labeling.learning.chores import awaits_groundwork, keep_prior_current
from labeling.learning.schedule import abandon_expired_rounds, is_resting, request_chore
from labeling.learning.summing import keep_summaries
from labeling.learning.training import Lesson, learn
from labeling.models import Campaign, Chore, Kind, QueueEntry, Round, RoundModel
from labeling.models.campaigns import CLEARING, BeingEmptied
from labeling.newcomers.predicting import store_predictions
from labeling.quality.assessment import assess
from labeling.store.features import feature_set_of
from labeling.support.database import OUTAGES
from labeling.support.locks import expiry, lock_kept
from learner import storage

logger = logging.getLogger(__name__)


class RoundInProgress(Refusal):
    pass


def run_due_round(campaign: Campaign) -> Round | None:
    """One that cannot run yet stays due, and the sweep comes back for it."""
    is_due = campaign.round_due_at and campaign.status not in CLEARING
    if is_due and not is_resting(campaign) and not awaits_groundwork(campaign):
        with suppress(RoundInProgress, BeingEmptied):
            return run_round(campaign)
    return None


def run_round(campaign: Campaign, *, has_workers: bool = True) -> Round:
    """A round that fails or loses its lock changes nothing but its own row."""
    this_round = _start(Campaign.objects.select_related("wiki", "form").get(pk=campaign.pk))
    try:
        with lock_kept(_running(this_round)):
            _catch_up(this_round, has_workers)
            lesson = learn(this_round.campaign, seed=this_round.number)
            is_published = _publish(this_round, lesson)
        if is_published:
            if lesson.left_stale:
                request_chore(campaign, Chore.Kind.FEATURES, str(this_round.number))
            mark_doubts(this_round.campaign, lesson)
            assess(this_round, lesson)
            store_predictions(this_round, lesson)
            keep_summaries(this_round.campaign)
    except OUTAGES:
        raise
    except Exception as error:
        logger.exception("Round %d of campaign %d failed", this_round.number, campaign.pk)
        _running(this_round).update(status=Round.Status.FAILED, ended_at=timezone.now())
        Round.objects.filter(pk=this_round.pk).update(error=repr(error))
    this_round.refresh_from_db()
    return this_round


def run_round_now(campaign: Campaign) -> Round:
    """Waits for any round that is running, and refuses to return a failed one."""
    while True:
        try:
            done = run_round(campaign, has_workers=False)
        except RoundInProgress:
            time.sleep(0.5)
            continue
        if done.status != Round.Status.FINISHED or done.error:
            raise Refusal(_("Round %d did not finish.") % done.number + f" {done.error}")
        return done


def _start(campaign: Campaign) -> Round:
    abandon_expired_rounds()
    try:
        with transaction.atomic():
            # From here on, a new label asks for another round.
            if not Campaign.objects.usable().filter(pk=campaign.pk).update(round_due_at=None):
                raise BeingEmptied
            return campaign.rounds.create(
                number=campaign.rounds.aggregate(last=Max("number", default=0))["last"] + 1,
                last_label_id=campaign.labels.aggregate(last=Max("pk", default=0))["last"],
                locked_until=expiry(),
            )
    except IntegrityError:
        raise RoundInProgress(_("Another round of this campaign is running.")) from None


def _catch_up(this_round: Round, has_workers: bool) -> None:
    """Updates the standings and the prior, which a large campaign leaves to its chores."""
    campaign = this_round.campaign
    if has_workers and sizes.has_many_labels(campaign):
        request_chore(campaign, Chore.Kind.STANDINGS, str(this_round.number))
    else:
        update_standings(campaign)
    if not has_workers and campaign.kind == Kind.EDIT:
        priors.current_prior(campaign.wiki, feature_set_of(campaign.wiki))
    keep_prior_current(campaign)


def _running(this_round: Round) -> QuerySet[Round]:
    return Round.objects.filter(pk=this_round.pk, status=Round.Status.RUNNING)


def _publish(this_round: Round, lesson: Lesson) -> bool:
    campaign, archive = this_round.campaign, storage.dumps(lesson.models)
    with transaction.atomic():
        if not _running(this_round).update(
            status=Round.Status.FINISHED,
            ended_at=timezone.now(),
            strategy=lesson.strategy,
            tasks_trained_on=lesson.tasks_trained_on,
            figures=lesson.figures,
        ):
            return False
        QueueEntry.objects.filter(round__campaign=campaign).delete()
        QueueEntry.objects.bulk_create(
            QueueEntry(round=this_round, rank=rank, task_id=task_id)
            for rank, task_id in enumerate(lesson.ranking, 1)
        )
        RoundModel.objects.filter(round__campaign=campaign).delete()
        RoundModel.objects.create(
            round=this_round,
            prior=lesson.reader.prior,
            archive=archive,
            families=lesson.reader.features.families,
            version=storage.version_with(lesson.reader.features),
        )
        if not Campaign.objects.usable().filter(pk=campaign.pk).update(current_round=this_round):
            return False
    campaign.wiki.priors.filter(pk__lt=lesson.prior_id, round_models=None).only("pk").delete()
    return True
