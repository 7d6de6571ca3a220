from typing import Self

from django.db import models
from django.db.models import F
from django.utils import timezone

from labeling.models.campaigns import Campaign


class ChoreQuerySet(models.QuerySet["Chore"]):
    def unclaimed(self) -> Self:
        return self.filter(locked_until__lte=timezone.now()).exclude(done=F("wanted"))


class Chore(models.Model):
    """Work that grows with a campaign, left to the background. See `learning.chores`."""

    class Kind(models.TextChoices):
        GROUNDWORK = "groundwork"
        PRIOR = "prior"
        FEATURES = "features"
        STANDINGS = "standings"
        STEERING = "steering"
        CLEARING = "clearing"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chores", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    # Stamps of what it depends on. It is due while they differ.
    wanted = models.CharField(max_length=255)
    done = models.CharField(max_length=255, blank=True)
    locked_until = models.DateTimeField(default=timezone.now)  # By a worker, or for a rest.

    objects = ChoreQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_chore", fields=["campaign", "kind"])]

    def __str__(self) -> str:
        return f"{self.kind} of campaign {self.campaign_id}"
