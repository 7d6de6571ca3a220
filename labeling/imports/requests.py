"""Asking for an import, and calling one off. The pages use this, so it loads no learner."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from labeling.learning.schedule import enqueue
from labeling.models import Campaign, Change, Job, JobData, JobPart, Task, User
from labeling.models.campaigns import BeingEmptied
from labeling.store import wikis

RETRY_AFTER = timedelta(hours=1)


@transaction.atomic
def create_job(campaign: Campaign, kind: str, **arguments: Any) -> Job:
    """The same request as one that never finished takes over its notes and its finished parts."""
    job = _new_job(campaign, kind, arguments)
    earlier = campaign.jobs.filter(kind=kind).exclude(pk=job.pk).order_by("pk").last()
    if earlier and earlier.arguments == job.arguments and earlier.status != Job.Status.FINISHED:
        job.notes = earlier.notes
        job.save(update_fields=["notes"])
        done = earlier.parts.filter(is_done=True)
        earlier.data.filter(name__in=done.values("name")).update(job=job)
        done.update(job=job)
        cancel(earlier)
    return job


def _new_job(campaign: Campaign, kind: str, arguments: dict[str, Any]) -> Job:
    if Campaign.objects.clearing().filter(pk=campaign.pk).exists():
        raise BeingEmptied
    as_json = msgspec.json.decode(msgspec.json.encode(arguments))
    return campaign.jobs.create(kind=kind, arguments=as_json)


def run_in_background(job: Job) -> Job:
    transaction.on_commit(partial(enqueue, "import", job.pk))
    return job


@transaction.atomic
def upload(
    campaign: Campaign,
    name: str,
    pieces: Iterable[bytes],
    *,
    kind: str = Job.Kind.LIST,
    **arguments: Any,
) -> Job:
    """The file goes into the database, where a worker on any machine can read it."""
    job = _new_job(campaign, kind, {"upload": name, **arguments})
    for piece in pieces:
        job.data.create(name="upload", content=piece)
    return run_in_background(job)


@transaction.atomic
def cancel(job: Job, *, by: User | None = None) -> None:
    if Job.objects.active().filter(pk=job.pk).update(status=Job.Status.CANCELLED) and by:
        Change.log(job.campaign, by, Change.Action.CANCELLED)
    discard_data(job)


def discard_data(job: Job) -> None:
    JobData.objects.filter(job=job).delete()
    JobPart.objects.filter(job=job).delete()


def start_due_jobs() -> None:
    """Resume imports whose process died, follow wikis, and fetch text that tasks wait for."""
    for pk in Job.objects.unclaimed().values_list("pk", flat=True):
        enqueue("import", pk)
    now = timezone.now()
    idle = Campaign.objects.filter(
        status__in=[Campaign.Status.OPEN, Campaign.Status.DRAFT]
    ).exclude(jobs__status=Job.Status.ACTIVE)
    for campaign in idle.select_related("wiki"):
        if not wikis.known_api(campaign.wiki):
            continue
        followed = campaign.jobs.filter(kind=Job.Kind.WIKI)
        fetched = campaign.jobs.filter(kind=Job.Kind.TEXTS).exclude(status=Job.Status.FINISHED)
        if (
            campaign.follow_every
            and not followed.filter(created_at__gt=now - campaign.follow_every).exists()
        ):
            run_in_background(campaign.jobs.create(kind=Job.Kind.WIKI, arguments={"follows": True}))
        elif (
            campaign.tasks.filter(state=Task.State.WAITING).exists()
            and not fetched.filter(created_at__gt=now - RETRY_AFTER).exists()
        ):
            run_in_background(campaign.jobs.create(kind=Job.Kind.TEXTS, arguments={}))
