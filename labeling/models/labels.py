from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from labeling.models.campaigns import Campaign
from labeling.models.fields import QuickJSONField
from labeling.models.rounds import Round
from labeling.models.tasks import LabelSource, Task
from labeling.models.users import User


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def leased(self) -> Self:
        return self.filter(state=Assignment.State.LEASED)

    def settled(self) -> Self:
        return self.filter(settled_at__isnull=False)


class Assignment(models.Model):
    """One task served to one person: the lease, why it was chosen, and how it ended."""

    class State(models.TextChoices):
        LEASED = "leased"
        EXPIRED = "expired"
        LABELLED = "labelled"
        SKIPPED = "skipped"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="assignments")
    task = models.ForeignKey(Task, models.CASCADE, related_name="assignments", db_index=False)
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="assignments", db_index=False
    )
    state = models.CharField(max_length=16, choices=State, default=State.LEASED)
    leased_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True, blank=True)  # When first labelled or skipped.

    strategy = models.CharField(max_length=255)
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="+")
    rank = models.PositiveIntegerField(null=True, blank=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="task_served_once_per_person", fields=["task", "user"])
        ]
        indexes = [
            models.Index(
                name="leases_by_expiry",
                fields=["campaign", "expires_at"],
                condition=Q(state="leased"),
            ),
            models.Index(name="assignments_of_a_person", fields=["user", "campaign", "settled_at"]),
        ]

    def __str__(self) -> str:
        return f"task {self.task_id} for user {self.user_id}"


class LabelQuerySet(models.QuerySet["Label"]):
    def current(self) -> Self:
        return self.filter(superseded_at=None)


class Label(models.Model):
    """One answer to one task. A correction is a new row, and the old one keeps its answers."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="labels", db_index=False)
    task = models.ForeignKey(Task, models.PROTECT, related_name="labels")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="labels")
    source = models.CharField(max_length=16, choices=LabelSource, default=LabelSource.PERSON)
    answers = QuickJSONField()  # By question. Null is "unsure".
    # The browser names each save, so that one that arrives twice counts once.
    save_id = models.UUIDField(null=True, blank=True, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    superseded_at = models.DateTimeField(null=True, blank=True)
    is_excluded = models.BooleanField(default=False)  # With all of its author's, by an admin.
    # Only for one taken over from Wiki Labels: its task's id there, and all that it said.
    original_task = models.BigIntegerField(null=True, blank=True)
    original_data = QuickJSONField(null=True, blank=True)

    objects = LabelQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_current_label_per_person",
                fields=["task", "user", "source"],
                condition=Q(superseded_at=None),
            )
        ]
        indexes = [models.Index(name="labels_of_a_campaign", fields=["campaign", "id"])]

    def __str__(self) -> str:
        return f"label {self.pk}"


class Remark(models.Model):
    """A line of the reviewers' discussion of a task."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="remarks")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="remarks")
    text = models.TextField(max_length=2000)
    explains_decision = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"remark {self.pk}"
