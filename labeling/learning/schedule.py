"""When rounds run. The database remembers that one is due; the broker only hurries it along."""

import logging
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from kombu.exceptions import KombuError

from labeling.celery import app
from labeling.learning import sizes
from labeling.models import Campaign, Chore, Label, Round
from labeling.support.prepared import Slot, Update, reading, updating, write

logger = logging.getLogger(__name__)

REST = 3  # A large campaign rests this many times as long as its last training took.
LONGEST_REST = timedelta(minutes=2)


def request_round(campaign_id: int, *, at_once: bool = False) -> None:
    """The first request sets the time and later ones leave it, so labeling cannot postpone it."""
    delay = timedelta(0) if at_once else settings.ROUND_DELAY
    # After the commit, or a round could start in between and miss the label.
    transaction.on_commit(partial(_mark_due, campaign_id, delay), robust=True)


def is_resting(campaign: Campaign) -> bool:
    """A few more labels change a large campaign's model little, and volunteers need the CPU."""
    last = campaign.current_round
    if not (last and last.ended_at and last.duration and sizes.is_large(campaign)):
        return False
    return timezone.now() < last.ended_at + min(last.duration * REST, LONGEST_REST)


def request_chore(campaign: Campaign, kind: str, stamp: str) -> bool:
    """Whether it is still to be done for this stamp. The sweep starts it."""
    return campaign.chores.update_or_create(kind=kind, defaults={"wanted": stamp})[0].done != stamp


def start_due_chores() -> None:
    for pk in Chore.objects.unclaimed().values_list("pk", flat=True):
        enqueue("chore", pk)


def restart_lost_rounds() -> None:
    """Make up for lost messages, killed workers and requests that died after their commit."""
    abandon_expired_rounds()
    now = timezone.now()
    rounds = Round.objects.filter(campaign=OuterRef("pk"))
    latest = Subquery(rounds.order_by("-number").values("last_label_id")[:1])
    unseen = Label.objects.filter(campaign=OuterRef("pk"), pk__gt=OuterRef("last_seen"))
    behind = Campaign.objects.alias(last_seen=Coalesce(latest, 0)).filter(Exists(unseen))
    behind.filter(round_due_at=None).update(round_due_at=now)
    running = Exists(rounds.filter(status=Round.Status.RUNNING))
    for pk in Campaign.objects.filter(~running, round_due_at__lte=now).values_list("pk", flat=True):
        enqueue("retrain", pk)


@transaction.atomic
def abandon_expired_rounds() -> None:
    now = timezone.now()
    expired = Round.objects.filter(status=Round.Status.RUNNING, locked_until__lt=now)
    Campaign.objects.filter(pk__in=expired.values("campaign")).update(round_due_at=now)
    expired.update(status=Round.Status.ABANDONED, ended_at=now)


def _mark_due(campaign_id: int, delay: timedelta) -> None:
    # Asking first spares SQLite's one write lock.
    if _idle(campaign_id) and write(_set_due(campaign_id, timezone.now() + delay)):
        enqueue("retrain", campaign_id, delay)


@reading
def _idle(campaign: Slot) -> QuerySet[Campaign, int]:
    return Campaign.objects.filter(pk=campaign, round_due_at=None).values_list("pk", flat=True)


@updating
def _set_due(campaign: Slot, moment: Slot) -> Update:
    return Campaign.objects.filter(pk=campaign, round_due_at=None), {"round_due_at": moment}


def enqueue(job: str, row_id: int, delay: timedelta = timedelta(0)) -> None:
    try:
        app.send_task(job, [row_id], countdown=delay.total_seconds(), ignore_result=True)
    except (KombuError, OSError) as error:
        logger.warning("The broker is unreachable, so a job will start later: %s", error)
