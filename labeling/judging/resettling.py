"""Settling hundreds of tasks again within one request."""

from collections import defaultdict

import msgspec
from django.db import transaction
from django.db.models import Count

from labeling.judging.verdicts import outcome, settle_again, trust_in
from labeling.models import Campaign, Label, Task


def settle_together(campaign: Campaign, task_ids: list[int]) -> None:
    """Tasks that someone else has locked come afterwards, so that this cannot deadlock."""
    with transaction.atomic():
        free = Task.objects.filter(pk__among=task_ids).only("split", "is_doubted")
        tasks = list(free.select_for_update(skip_locked=True, no_key=True))
        for fields, alike in _outcomes(campaign, tasks).items():
            Task.objects.filter(pk__among=alike).update(**msgspec.json.decode(fields))
    settle_again(campaign, set(task_ids) - {task.pk for task in tasks})


def _outcomes(campaign: Campaign, tasks: list[Task]) -> dict[bytes, list[int]]:
    """The tasks that come to each outcome, by its JSON."""
    labels, alike, trust = defaultdict(list), defaultdict(list), trust_in(campaign)
    current = Label.objects.current().filter(task__among=[task.pk for task in tasks])
    for label in current.only("task", "user", "source", "answers", "is_excluded"):
        labels[label.task_id].append(label)
    leases = dict(campaign.assignments.leased().values_list("task").annotate(Count("pk")))
    for task in tasks:
        fields = outcome(campaign, task, labels[task.pk], leases.get(task.pk, 0), trust)
        alike[msgspec.json.encode(fields)].append(task.pk)
    return alike
