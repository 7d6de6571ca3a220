from django.db import models

from labeling.models.tasks import Task


class Prediction(models.Model):
    """The current model's view of a task, for the pages that sort and count by it."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="prediction")
    probabilities = models.JSONField()  # By target.

    def __str__(self) -> str:
        return f"prediction for task {self.pk}"
