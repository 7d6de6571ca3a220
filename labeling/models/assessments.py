"""What is measured, beside the rounds."""

from typing import Any, Self, TypeVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.models.campaigns import Campaign, Recipe
from labeling.models.rounds import Round

T = TypeVar("T", bound="Trial")


class Assessment(models.Model):
    """The latest `labeling.quality.reports.Report`."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="assessment"
    )
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    content = models.JSONField()

    def __str__(self) -> str:
        return f"assessment of campaign {self.campaign_id}"


class Checkpoint(models.Model):
    """An earlier model's scores for the audit tasks: a point on the learning curve."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="checkpoints")
    recipe = models.CharField(max_length=255)
    labels = models.PositiveIntegerField()
    scores = models.BinaryField()
    kappas = models.JSONField()  # Its agreement with the checkpoint before, by question.

    def __str__(self) -> str:
        return f"checkpoint at {self.labels} labels"


class TrialQuerySet(models.QuerySet[T]):
    def unclaimed(self) -> Self:
        return self.filter(ended_at=None, locked_until__lte=timezone.now())


class Trial(models.Model):
    """Work that one worker claims, and that ends in a result or an error."""

    locked_until = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    objects = TrialQuerySet.as_manager()

    class Meta:
        abstract = True


class Comparison(Trial):
    """A campaign's latest simulation of every strategy."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="comparisons", db_index=False
    )
    question = models.TextField()
    points = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_comparison", fields=["campaign"])]

    def __str__(self) -> str:
        return f"comparison for campaign {self.campaign_id}"


class Challenger(Trial):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="challengers")
    recipe = models.JSONField()
    champion = models.JSONField()  # The recipe that it was compared with.
    results = models.JSONField(default=dict, blank=True)  # By question, then by figure.
    promoted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return Recipe.of(self.recipe).name

    @property
    def verdict(self) -> str:
        """Worse on any figure outweighs better on another."""
        gaps: list[Any] = [f["difference"] for each in self.results.values() for f in each.values()]
        if not gaps:
            return "unknown"
        if any(high < 0 for _value, _low, high in gaps):
            return "worse"
        return "better" if any(low > 0 for _value, low, _high in gaps) else "level"

    @property
    def needs_insisting(self) -> bool:
        """Machine labels have ruined models before, so they do not get in unmeasured either."""
        adds_sources = set(self.recipe["extra_sources"]) - set(self.champion["extra_sources"])
        return self.verdict == "worse" or (self.verdict == "unknown" and bool(adds_sources))

    @property
    def summary(self) -> str:
        if self.error or not self.ended_at:
            return self.error or _("It is being trained and compared.")
        return {
            "unknown": _("There are too few audit labels to compare it."),
            "worse": _("It is worse than the model in use."),
            "better": _("It is better than the model in use."),
            "level": _("The audit labels cannot tell it from the model in use."),
        }[self.verdict]
