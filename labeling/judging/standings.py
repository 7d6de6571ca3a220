"""What each round works out about the volunteers and their labels."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import compress
from operator import attrgetter

import numpy as np
from django.db.models import Count

from labeling.forms.questions import Question, Questionnaire
from labeling.judging.verdicts import comparable, outcome, settle_again, trust_in
from labeling.learning.training import VERDICT, Lesson, answers_to
from labeling.models import Campaign, Label, LabelSource, Split, Task
from learner import crowd
from learner.table import Array, Table

UNKNOWN = (crowd.USUAL_RELIABILITY, 0, None, False)
CHECKED_AT_ONCE = 1000  # Where there are too many labels for all: the latest, and of the doubted.


def update_standings(campaign: Campaign) -> None:
    """Updates the verdicts too, which follow from standings and the campaign's settings."""
    made_here = campaign.labels.filter(source__in=[LabelSource.PERSON, LabelSource.REVIEW])
    task_ids = made_here.values("task")
    labels = defaultdict(list)
    columns = ("task", "user", "source", "answers", "is_excluded")
    for label in Label.objects.current().filter(task__in=task_ids).only(*columns):
        labels[label.task_id].append(label)

    questionnaire = campaign.form.questionnaire
    found = crowd.standings(_ballot(questionnaire, x) for x in labels.values() if len(x) > 1)
    for member in campaign.memberships.filter(tasks_labelled__gt=0, is_excluded=False):
        fields = dict(zip(crowd.Standing._fields, found.get(member.user_id, UNKNOWN), strict=True))
        if not fields.items() <= vars(member).items():
            campaign.memberships.filter(pk=member.pk).update(**fields)
    overlapped = [votes for votes in map(_votes, labels.values()) if len(votes) > 1]
    alphas = {
        question.name: _alpha(question, overlapped)
        for question in questionnaire.questions
        if question.type != "text"
    }
    Campaign.objects.filter(pk=campaign.pk).update(alphas=alphas)
    _follow(campaign, labels)


def _votes(labels: list[Label], source: str = LabelSource.PERSON) -> list[Label]:
    return [label for label in labels if label.source == source and not label.is_excluded]


def _ballot(questionnaire: Questionnaire, labels: list[Label]) -> crowd.Ballot:
    votes = _votes(labels)
    decision = sorted(_votes(labels, LabelSource.REVIEW), key=attrgetter("pk"))[-1:]
    points = comparable(questionnaire, [label.answers for label in (*votes, *decision)])
    by_person = {label.user_id or 0: own for label, own in zip(votes, points, strict=False)}
    return crowd.Ballot(by_person, points[-1] if decision else None)


def _alpha(question: Question, tasks: Iterable[list[Label]]) -> float | None:
    return crowd.alpha(
        [question.category(vote.answers.get(question.name)) for vote in votes] for votes in tasks
    )


def _follow(campaign: Campaign, labels: Mapping[int, list[Label]]) -> None:
    """Only the tasks that look out of date are locked and settled."""
    trust = trust_in(campaign)
    leases = dict(campaign.assignments.leased().values_list("task").annotate(Count("pk")))
    stale = [
        task.pk
        for task in Task.objects.filter(pk__among=list(labels)).defer("data")
        if not outcome(campaign, task, labels[task.pk], leases.get(task.pk, 0), trust).items()
        <= vars(task).items()
    ]
    settle_again(campaign, stale)


def mark_doubts(campaign: Campaign, lesson: Lesson) -> None:
    """Training labels that the model rejects even after learning from them, or from their like."""
    by_volunteers = campaign.tasks.labelled().filter(verdict_source=LabelSource.PERSON)
    marked = set(by_volunteers.filter(is_doubted=True).values_list("pk", flat=True))
    if lesson.is_thinned:
        marked = set(random.sample(list(marked), min(len(marked), CHECKED_AT_ONCE)))
        latest = campaign.labels.order_by("-pk").values_list("task", flat=True)[:CHECKED_AT_ONCE]
        examples = _examples(campaign, lesson, marked.union(latest))
    else:
        examples = ((x, lesson.taught[x], y.table, y.answers) for x, y in lesson.labels.items())
    doubted: set[int] = set()
    for name, task_ids, table, answers in examples:
        if (model := lesson.models.get(name)) and model.members:
            doubts = map(crowd.is_doubted, answers, model.probability(table))
            doubted.update(compress(task_ids, doubts))
    raised = by_volunteers.filter(pk__among=list(doubted - marked), is_doubted=False)
    for task_id in sorted((marked - doubted).union(raised.values_list("pk", flat=True))):
        Task.objects.filter(pk=task_id).update(is_doubted=task_id in doubted)
        if campaign.adapts_overlap:  # Otherwise a doubt changes nothing else.
            settle_again(campaign, [task_id])


def _examples(
    campaign: Campaign, lesson: Lesson, task_ids: set[int]
) -> Iterator[tuple[str, list[int], Table, Array]]:
    """For each question, those of these training tasks that answer it."""
    tasks = Task.objects.filter(pk__among=list(task_ids), split=Split.TRAIN)
    table, rows = lesson.reader.read(tasks.values_list("pk", flat=True), VERDICT)
    for target in campaign.form.questionnaire.targets:
        answers = answers_to(target, [verdict for _pk, verdict in rows])
        sure = np.flatnonzero(~np.isnan(answers))
        yield target.name, [rows[at][0] for at in sure], table[sure], answers[sure] == 1
