"""Items that are shown as a page, or as several edits."""

from django.db import models

from labeling.models.items import Item


class Page(models.Model):
    """What to show, and what to ask the wiki for."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="page")
    view = models.CharField(max_length=64)
    rev_id = models.BigIntegerField(null=True, db_index=True)
    request = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"page {self.pk}"


class Part(models.Model):
    """One edit's place among several that are judged together."""

    whole = models.ForeignKey(Item, models.CASCADE, related_name="parts", db_index=False)
    edit = models.ForeignKey(Item, models.PROTECT, related_name="part_of")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="parts_are_numbered", fields=["whole", "number"])
        ]

    def __str__(self) -> str:
        return f"part {self.number} of item {self.whole_id}"
