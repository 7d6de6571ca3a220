"""A round: train on the verdicts so far, and rank the pool for the queue."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any

import numpy as np
import sklearn
from django.db import IntegrityError, connection, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.database import batches, update_rows
from labeling.errors import Refusal
from labeling.kinds import kind_of
from labeling.models import Campaign, Item, LabelSource, QueueEntry, Round, RoundModel, Split
from labeling.models.tasks import TaskQuerySet
from labeling.schedule import abandon_expired_rounds
from learner import acquisition, model

logger = logging.getLogger(__name__)

LOCK_TIME = timedelta(seconds=30)
QUEUE_LENGTH = 1000
TRAINING_SOURCES = [LabelSource.PERSON, LabelSource.IMPORTED]


class RoundInProgress(Refusal):
    pass


def run_round(campaign: Campaign) -> Round:
    """A round that fails or loses its lock changes nothing but its own row."""
    this_round = _start(campaign)
    try:
        with _lock_kept(this_round):
            _rebuild_stale_features(campaign)
            models = _train(this_round)
            ranking = _rank(this_round, models)
            _publish(this_round, model.dumps(models), ranking)
    except Exception as error:
        logger.exception("Round %d of campaign %d failed", this_round.number, campaign.pk)
        _running(this_round).update(
            status=Round.Status.FAILED, ended_at=timezone.now(), error=repr(error)
        )
    this_round.refresh_from_db()
    return this_round


def _start(campaign: Campaign) -> Round:
    abandon_expired_rounds()
    try:
        with transaction.atomic():
            # From here on, a new label asks for another round.
            Campaign.objects.filter(pk=campaign.pk).update(round_due_at=None)
            return campaign.rounds.create(
                number=campaign.rounds.aggregate(last=Max("number", default=0))["last"] + 1,
                last_label_id=campaign.labels.aggregate(last=Max("pk", default=0))["last"],
                locked_until=timezone.now() + LOCK_TIME,
            )
    except IntegrityError:
        raise RoundInProgress(_("Another round of this campaign is running.")) from None


def _running(this_round: Round) -> QuerySet[Round]:
    return Round.objects.filter(pk=this_round.pk, status=Round.Status.RUNNING)


@contextmanager
def _lock_kept(this_round: Round) -> Iterator[None]:
    """Renews the lock while this process lives, so it can be short however long a round takes."""
    done = Event()

    def renew() -> None:
        with closing(connection):
            while not done.wait(LOCK_TIME.total_seconds() / 3):
                _running(this_round).update(locked_until=timezone.now() + LOCK_TIME)

    renewer = Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def _rebuild_stale_features(campaign: Campaign) -> None:
    kind = kind_of(campaign)
    items = Item.objects.filter(tasks__campaign=campaign, erased_at=None)
    stale = list(items.exclude(features_version=kind.FEATURES_VERSION).values_list("pk", flat=True))
    for item_ids in batches(stale):
        rebuilt = list(Item.objects.filter(pk__in=item_ids).select_related(*kind.RELATIONS))
        for item in rebuilt:
            kind.set_features(item)
        rows = ((item.features, item.features_version, item.pk) for item in rebuilt)
        update_rows(Item, ["features", "features_version"], rows)


def _usable_tasks(campaign: Campaign) -> TaskQuerySet:
    version = kind_of(campaign).FEATURES_VERSION
    return campaign.tasks.filter(split=Split.TRAIN, item__features_version=version).order_by("pk")


def _train(this_round: Round) -> dict[str, model.Model]:
    campaign = this_round.campaign
    labelled = _usable_tasks(campaign).labelled().filter(verdict_source__in=TRAINING_SOURCES)
    rows: list[tuple[Any, Any]] = list(labelled.values_list("verdict", "item__features"))
    this_round.tasks_trained_on = len(rows)
    models = {}
    for name in campaign.form.questionnaire.names:
        known = [(verdict[name], stored) for verdict, stored in rows if verdict[name] is not None]
        answers = np.array([answer for answer, _stored in known], dtype=bool)
        this_round.figures[name] = {"yes": int(answers.sum()), "no": int((~answers).sum())}
        features = _matrix(campaign, [stored for _answer, stored in known])
        if fitted := model.fit(features, answers, seed=this_round.number):
            models[name] = fitted
    return models


def _rank(this_round: Round, models: dict[str, model.Model]) -> list[int]:
    campaign = this_round.campaign
    tasks = _usable_tasks(campaign).open()
    # Tasks that wait for a second opinion come first, or verdicts would never be completed.
    started = list(tasks.labelled().values_list("pk", flat=True)[:QUEUE_LENGTH])
    fresh = tasks.filter(vote_count=0)
    rows = list(fresh.values_list("pk", f"item__{kind_of(campaign).SUSPECT}", "item__features"))
    this_round.strategy = campaign.strategy if models else "cold_start"
    if not rows:
        return started
    task_ids, suspect, stored = zip(*rows, strict=True)
    rng = np.random.default_rng([campaign.pk, this_round.number])
    if models:
        pool = _matrix(campaign, stored)
        order = acquisition.rank(campaign.strategy, list(models.values()), pool, rng)
    else:
        order = acquisition.cold_start(np.array(suspect, dtype=bool), rng)
    return started + [task_ids[row] for row in order[:QUEUE_LENGTH]]


def _matrix(campaign: Campaign, stored: Sequence[bytes]) -> model.Matrix:
    width = len(kind_of(campaign).FEATURE_NAMES)
    return np.frombuffer(bytearray().join(stored), dtype="<f4").reshape(len(stored), width)


@transaction.atomic
def _publish(this_round: Round, archive: bytes, ranking: list[int]) -> None:
    campaign = this_round.campaign
    if not _running(this_round).update(
        status=Round.Status.FINISHED,
        ended_at=timezone.now(),
        strategy=this_round.strategy,
        tasks_trained_on=this_round.tasks_trained_on,
        figures=this_round.figures,
    ):
        return
    QueueEntry.objects.filter(round__campaign=campaign).delete()
    RoundModel.objects.filter(round__campaign=campaign).delete()
    QueueEntry.objects.bulk_create(
        QueueEntry(round=this_round, rank=rank, task_id=pk) for rank, pk in enumerate(ranking, 1)
    )
    version = f"{kind_of(campaign).FEATURES_VERSION}/{sklearn.__version__}"
    RoundModel.objects.create(round=this_round, archive=archive, version=version)
    Campaign.objects.filter(pk=campaign.pk).update(current_round=this_round)
