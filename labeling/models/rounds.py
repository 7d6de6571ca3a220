from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from labeling.models.campaigns import Campaign
from labeling.models.items import RevertPrior
from labeling.models.tasks import Task


class Round(models.Model):
    """One training run. While it runs, this row is its campaign's lock."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")
        FAILED = "failed", _("Failed")
        ABANDONED = "abandoned", _("Interrupted")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    locked_until = models.DateTimeField()
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    last_label_id = models.BigIntegerField(default=0)
    strategy = models.CharField(max_length=255, blank=True)
    tasks_trained_on = models.PositiveIntegerField(default=0)
    figures = models.JSONField(default=dict, blank=True)  # By question.

    class Meta:
        constraints = [
            models.UniqueConstraint(name="rounds_are_numbered", fields=["campaign", "number"]),
            models.UniqueConstraint(
                name="one_round_at_a_time", fields=["campaign"], condition=Q(status="running")
            ),
        ]

    def __str__(self) -> str:
        return f"round {self.number}"

    @property
    def summary(self) -> str:
        facts = {"number": self.number, "count": self.tasks_trained_on, "strategy": self.strategy}
        return str(_("Round %(number)d: %(count)d labelled tasks, ranked by %(strategy)s.") % facts)

    @property
    def duration(self) -> timedelta | None:
        return self.ended_at - self.started_at if self.ended_at else None


class RoundModel(models.Model):
    """What a round learned, as a skops archive."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="model")
    prior = models.ForeignKey(RevertPrior, models.RESTRICT, null=True, related_name="round_models")
    archive = models.BinaryField()
    families = models.JSONField()  # That its input is read with.
    version = models.CharField(max_length=255)  # Of the features and of scikit-learn.

    def __str__(self) -> str:
        return f"model of round {self.round_id}"


class QueueEntry(models.Model):
    """A task's place in a round's ranking."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="queue", db_index=False)
    rank = models.PositiveIntegerField()
    task = models.ForeignKey(Task, models.CASCADE, related_name="queue_entries")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_task_per_rank", fields=["round", "rank"])]

    def __str__(self) -> str:
        return f"rank {self.rank} of round {self.round_id}"
