"""Labels that were made elsewhere."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Answers
from labeling.judging.verdicts import decide, trust_in
from labeling.models import Campaign, Import, Label, LabelSource, Split, Task
from labeling.models.tasks import PEOPLE
from labeling.store.items import stored_items
from labeling.support.database import insert_rows, update_rows

CHANGED = (
    *("verdict", "verdict_source", "vote_count"),
    *("vacancies", "split", "added_by_id", "pool_probability"),
    *("draw_weight", "draw_probability"),
)


def sow(report: Import, source: str, seeds: Mapping[str, Answers]) -> None:
    """Label the tasks of these items, by key. The caller holds the wiki's lock."""
    if not seeds:
        return
    campaign = report.campaign
    questionnaire, trust = campaign.form.questionnaire, trust_in(campaign)
    if not Campaign.objects.filter(pk=campaign.pk, form=campaign.form_id).exists():
        raise Refusal(_("The form changed during the import. Import the file again."))
    item_ids = list(stored_items(campaign.wiki, seeds, campaign.kind).values_list("pk", flat=True))
    pooled = Task.objects.filter(item__among=item_ids).values_list("pk", "campaign")
    tasks = Task.objects.filter(pk__among=[pk for pk, owner in pooled if owner == campaign.pk])
    locked = list(
        tasks.annotate(key=F("item__key")).defer("data").select_for_update(no_key=True, of=["self"])
    )
    labels = defaultdict(list)
    for label in Label.objects.current().filter(task__among=[task.pk for task in locked]):
        labels[label.task_id].append(label)

    new, superseded, changed = [], [], []
    for task in locked:
        earlier = next((label for label in labels[task.pk] if label.source == source), None)
        said = (earlier.answers if earlier else {}) | seeds[task.key]
        answers = questionnaire.complete(said, partial=True)
        if earlier and earlier.answers == answers:
            continue
        if earlier:
            superseded.append(earlier.pk)
        else:
            _make_room(report, task, source)
        new.append((task.pk, source, answers))
        if task.split != Split.AUDIT or source == LabelSource.IMPORTED:
            others = [label for label in labels[task.pk] if label is not earlier]
            verdict = decide(questionnaire, [*others, Label(source=source, answers=answers)], trust)
            task.verdict, task.verdict_source, task.vote_count = verdict
        changed.append((*(getattr(task, name) for name in CHANGED), task.pk))
    Label.objects.filter(pk__in=superseded).update(superseded_at=timezone.now())
    insert_rows(Label, ["task_id", "source", "answers"], new, campaign_id=campaign.pk)
    update_rows(Task, CHANGED, changed)
    report.labelled += len(new)
    report.save(update_fields=["labelled"])


def _make_room(report: Import, task: Task, source: str) -> None:
    """Where a task belongs once it has its first label from this source."""
    if source == LabelSource.IMPORTED:
        is_untouched = task.drawn_at is None and task.verdict_source not in PEOPLE
        task.vacancies = 0 if is_untouched else task.vacancies - report.campaign.first_labels
        plant(report, task)
    elif task.added_by_id == report.pk and task.verdict_source not in PEOPLE:
        set_aside(task)


def plant(report: Import, task: Task) -> None:
    """A seed trains, unless it is of a random sample: then the audit partition applies."""
    if not report.is_random_sample:
        task.split = Split.TRAIN
    elif task.drawn_at is None:
        task.added_by_id, task.pool_probability = report.pk, None
        task.draw_weight, task.draw_probability = None, 1
        task.split = Split.AUDIT if task.split == Split.UNUSED else task.split


def set_aside(task: Task) -> None:
    """It came for its machine label alone: no work for volunteers, and no part of the audit."""
    task.vacancies = 0
    if task.split == Split.AUDIT:
        task.split = Split.UNUSED
