"""A round's last step for newcomers and messages: storing what it makes of each."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import F

from labeling.forms.questions import Answers, Target
from labeling.kinds import markup
from labeling.kinds.newcomer import start_of
from labeling.learning.reading import Rows
from labeling.learning.schedule import request_round
from labeling.learning.training import Lesson
from labeling.models import BetaFit, Campaign, Kind, Newcomer, Prediction, Round, Task
from labeling.models.predictions import GOOD_FAITH, TONES, Basis
from labeling.models.tasks import PEOPLE
from labeling.support.batching import batches
from labeling.support.database import insert_rows
from labeling.talk import lexicons
from labeling.talk.cold_start import tones_in
from labeling.talk.tones import tone_targets
from learner.newcomers.betas import Betas, betas_of
from learner.threads import one_thread

TASKS_PER_ROUND = 20_000
BATCH = 2000

Predictor = Callable[[Campaign, Lesson, list[int]], Rows]


@one_thread
def store_predictions(this_round: Round, lesson: Lesson) -> None:
    campaign = this_round.campaign
    if campaign.kind == Kind.NEWCOMER:
        _store_betas(campaign, lesson)
        if GOOD_FAITH in lesson.models:
            _refresh(this_round, lesson, _log_odds, ["log_odds"])
        else:
            campaign.predictions.all().delete()
    elif campaign.kind == Kind.MESSAGE and tone_targets(campaign):
        _refresh(this_round, lesson, _tones, ["month", "basis", *TONES])


def _store_betas(campaign: Campaign, lesson: Lesson) -> None:
    model = lesson.models.get(GOOD_FAITH)
    if model and (betas := betas_of(model) or _cold_start(campaign)):
        BetaFit.objects.update_or_create(campaign=campaign, defaults={"parameters": asdict(betas)})
    else:
        BetaFit.objects.filter(campaign=campaign).delete()


def _cold_start(campaign: Campaign) -> Betas | None:
    started = Newcomer.objects.filter(item__tasks__campaign=campaign, start__isnull=False).first()
    return start_of(started) if started else None


def _refresh(this_round: Round, lesson: Lesson, predict: Predictor, names: Sequence[str]) -> None:
    """The oldest first. A pool too large for one round asks for more, until it has caught up."""
    campaign = this_round.campaign
    tasks = campaign.tasks.filter(state=Task.State.READY, item__features__isnull=False)
    oldest_first = tasks.order_by(F("prediction__round").asc(nulls_first=True), "position")
    due = sorted(oldest_first.values_list("pk", flat=True)[:TASKS_PER_ROUND])
    for task_ids in batches(due, BATCH):
        rows = predict(campaign, lesson, task_ids)
        if not _replace(this_round, names, rows):
            return
    behind = tasks.exclude(prediction__round__last_label_id__gte=this_round.last_label_id)
    if len(due) == TASKS_PER_ROUND and behind.exists():
        request_round(campaign.pk)


@transaction.atomic
def _replace(this_round: Round, names: Sequence[str], rows: Rows) -> bool:
    """False, with nothing written, once a later round has taken over."""
    campaigns = Campaign.objects.select_for_update(no_key=True)
    if not campaigns.filter(pk=this_round.campaign_id, current_round=this_round).exists():
        return False
    Prediction.objects.filter(pk__among=[row[0] for row in rows]).delete()
    shared = {"campaign_id": this_round.campaign_id, "round_id": this_round.pk}
    insert_rows(Prediction, ["task_id", *names], rows, **shared)
    return True


def _log_odds(campaign: Campaign, lesson: Lesson, task_ids: list[int]) -> Rows:
    model, (table, rows) = lesson.models[GOOD_FAITH], lesson.reader.read(task_ids)
    raw = model.raw_log_odds(model.encode(table))
    log_odds = (model.slope * raw + model.intercept).tolist()
    return [(row[-1], value) for row, value in zip(rows, log_odds, strict=True)]


def _tones(campaign: Campaign, lesson: Lesson, task_ids: list[int]) -> Rows:
    columns = ("verdict", "verdict_source", "item__message__timestamp", "item__text__body")
    table, rows = lesson.reader.read(task_ids, *columns)
    targets = tone_targets(campaign)
    predicted = {
        tone: lesson.models[target.name].probability(table).tolist()
        for tone, target in targets.items()
        if target.name in lesson.models
    }
    patterns = lexicons.patterns_of(campaign.wiki)
    stored: list[tuple[Any, ...]] = []
    for at, (pk, verdict, source, timestamp, body) in enumerate(rows):
        # Not from the automatic labels, which are few, and never on an audit task.
        matched = tones_in(markup.unpack(body or b""), patterns)
        known = {
            Basis.PEOPLE: _answered(targets, verdict if source in PEOPLE else None),
            Basis.TEMPLATE: dict.fromkeys(matched, 1.0),
            Basis.MODEL: {tone: chances[at] for tone, chances in predicted.items()},
        }
        basis = next((basis for basis in known if known[basis]), Basis.UNKNOWN)
        month = timestamp.date().replace(day=1) if timestamp else None
        chances = (known.get(basis, {}).get(tone, 0) for tone in TONES)
        stored.append((pk, month, basis.value, *chances))
    return stored


def _answered(targets: dict[str, Target], answers: Answers | None) -> dict[str, float]:
    given = ((tone, target.answer_in(answers)) for tone, target in targets.items())
    return {tone: float(answer) for tone, answer in given if answer is not None}
