from django.db import models

from labeling.models.campaigns import Campaign
from labeling.models.items import Item


class Message(models.Model):
    """One comment on a user's talk page. Null is what the source could not tell."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="message")
    rev_id = models.BigIntegerField(null=True, db_index=True)
    part = models.PositiveIntegerField(default=0)  # Where a revision or row brought several.
    timestamp = models.DateTimeField(null=True)
    receiver = models.CharField(max_length=32, blank=True, db_index=True)  # A `person_key`.
    namespace = models.IntegerField(null=True)  # Where the receiver had edited most by then.
    receiver_edits = models.PositiveIntegerField(null=True)  # How many they had made by then.

    def __str__(self) -> str:
        return f"message {self.pk}"


class ColdStart(models.Model):
    """The automatic labels that a campaign has from templates, and what they were made from."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=64, blank=True)
    label_ids = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"cold start of campaign {self.pk}"
