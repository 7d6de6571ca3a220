"""What a Wiki Labels campaign held that Winnow's own tables have no place for."""

from django.db import models

from labeling.models.campaigns import Campaign
from labeling.models.fields import QuickJSONField
from labeling.models.tasks import Task


class OriginalCampaign(models.Model):
    """Lets a later document find the campaign, even if its id was taken."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="original"
    )
    number = models.BigIntegerField()  # Its id there.

    def __str__(self) -> str:
        return f"Wiki Labels campaign {self.number}"


class OriginalTask(models.Model):
    """Wiki Labels allows duplicates, so a task here may stand for several there."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="original_tasks", db_index=False
    )
    task = models.ForeignKey(Task, models.CASCADE, related_name="originals")
    number = models.BigIntegerField()  # Its id there.
    data = QuickJSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="task_taken_over_once", fields=["campaign", "number"])
        ]

    def __str__(self) -> str:
        return f"Wiki Labels task {self.number}"
