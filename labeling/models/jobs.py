"""Long imports, the wikis' request budget, and workers' signs of life."""

from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from labeling.models.campaigns import Campaign
from labeling.support.progress import Stage

STAGE_LABELS = {
    Stage.SURVEY: _("Finding reverts"),
    Stage.DIFFS: _("Making diffs"),
    Stage.LISTING: _("Listing edits"),
    Stage.FETCHING: _("Fetching text"),
    Stage.READING: _("Checking rows"),
    Stage.ADDING: _("Adding rows"),
    Stage.CHECKING: _("Asking the wiki"),
    Stage.SIMULATION: _("Simulating"),
}


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> Self:
        return self.filter(status=Job.Status.ACTIVE)

    def unclaimed(self) -> Self:
        return self.active().filter(locked_until__lte=timezone.now())


class Job(models.Model):
    """An import, wherever it runs. Running one again finishes what it began."""

    class Kind(models.TextChoices):
        DUMPS = "dumps", _("Dumps")
        WIKI = "wiki", _("Live wiki")
        LIST = "list", _("File")
        APPROVALS = "approvals", _("Approvals")
        TEXTS = "texts", _("Missing text")

    class Status(models.TextChoices):
        ACTIVE = "active", _("Under way")
        FINISHED = "finished", _("Finished")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=16, choices=Kind)
    arguments = models.JSONField()
    notes = models.JSONField(default=dict)  # What a second attempt must know to choose alike.
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    attempts = models.PositiveSmallIntegerField(default=0)
    locked_until = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=16, blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    outcome = models.TextField(blank=True)  # A summary, or the reason that it failed.
    created_at = models.DateTimeField(default=timezone.now)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return f"job {self.pk}"

    @property
    def stage_label(self) -> str:
        return str(STAGE_LABELS[Stage(self.stage)] if self.stage else _("Waiting for a worker"))


class JobPart(models.Model):
    """One pass over some dump files, which any worker that can read them may take."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    stage = models.CharField(max_length=16)
    name = models.CharField(max_length=64)
    paths = models.JSONField()
    locked_until = models.DateTimeField(default=timezone.now)
    is_done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class JobData(models.Model):
    """A piece of an upload, or of what a job's parts hand each other. Gone when the job ends."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="data")
    name = models.CharField(max_length=64)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class RequestLane(models.Model):
    group = models.CharField(max_length=255)
    number = models.PositiveSmallIntegerField()
    free_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="lanes_are_numbered", fields=["group", "number"])
        ]

    def __str__(self) -> str:
        return f"lane {self.number} to {self.group}"


class Heartbeat(models.Model):
    """When a background process of one kind was last alive, on any machine."""

    process = models.CharField(max_length=16, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
