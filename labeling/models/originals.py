"""What a Wiki Labels campaign held that Winnow's own tables have no place for."""

from django.db import models

from labeling.models.tasks import Task


class OriginalTask(models.Model):
    """Wiki Labels allows duplicates, so a task here may stand for several there."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="originals")
    number = models.BigIntegerField()  # Its id there.
    data = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Wiki Labels task {self.number}"
