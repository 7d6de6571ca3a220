"""Campaigns in Wiki Labels' shapes."""

from collections import Counter
from collections.abc import Generator
from typing import Any

import msgspec
from django.db.models import Count, Exists, OuterRef

from labeling.campaigns.counts import count_pool
from labeling.models import Assignment, Campaign, Label
from labeling.support.database import snapshot
from labeling.wikilabels.disclosure import Disclosure
from labeling.wikilabels.records import task_records


def describe(campaign: Campaign, *, with_stats: bool) -> dict[str, Any]:
    return {
        "id": campaign.pk,
        "wiki": campaign.wiki.name,
        "name": campaign.name,
        "form": campaign.form.name,
        "view": campaign.view,
        "info_url": campaign.info_url or None,
        "created": campaign.created_at.timestamp(),
        "labels_per_task": campaign.labels_per_task,
        "tasks_per_assignment": campaign.tasks_per_assignment,
        "active": campaign.status == Campaign.Status.OPEN,
    } | ({"stats": _stats(campaign)} if with_stats else {})


def task_document(
    campaign_id: int, *, with_stats: bool, with_answers: bool = False
) -> Generator[bytes, None, None]:
    """The `?tasks` document in chunks, all from one snapshot of the database."""
    # This sends the headers. Of a failure before them, gunicorn logs the URL, read key and all.
    yield b'{"campaign":'
    with snapshot():
        campaign = Campaign.objects.select_related("wiki", "form").get(pk=campaign_id)
        yield msgspec.json.encode(describe(campaign, with_stats=with_stats)) + b',"tasks":['
        disclosure = Disclosure.of(campaign, with_answers=with_answers)
        for number, records in enumerate(task_records(campaign)):
            tasks = msgspec.json.encode([disclosure.task(record) for record in records])
            yield (b"," if number else b"") + tasks[1:-1]
    yield b"]}"


def _stats(campaign: Campaign) -> dict[str, int]:
    originals = campaign.original_tasks.aggregate(
        copies=Count("pk"), tasks=Count("task", distinct=True)
    )
    by_coder = _labels_by_coder(campaign)
    held = [Assignment.State.LEASED, Assignment.State.LABELLED]
    return {
        "tasks": count_pool(campaign) + originals["copies"] - originals["tasks"],
        "labels": by_coder.total(),
        "coders": len(by_coder.keys() - {None}),
        "assignments": campaign.assignments.filter(state__in=held).count(),
    }


def _labels_by_coder(campaign: Campaign) -> Counter[int | None]:
    """An imported label that only its duplicate superseded is still listed."""
    corrections = Label.objects.filter(
        task=OuterRef("task"), user=OuterRef("user"), source=OuterRef("source"), original_task=None
    )
    labels = campaign.labels.filter(is_excluded=False)
    duplicates = labels.exclude(superseded_at=None).exclude(original_task=None)
    counts = Counter[int | None]()
    for listed in (labels.current(), duplicates.filter(~Exists(corrections))):
        counts.update(dict(listed.values_list("user").annotate(count=Count("*"))))
    return counts
