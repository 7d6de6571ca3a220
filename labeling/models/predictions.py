"""What rounds leave for the pages that sort and count a whole pool, so that none loads a model."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from labeling.models.campaigns import Campaign
from labeling.models.rounds import Round
from labeling.models.tasks import Task

GOOD_FAITH = "goodfaith"
TONES = ("praise", "teaching", "criticism", "warning")


class Basis(models.TextChoices):
    """What a message's tones rest on, best first."""

    PEOPLE = "people", _("Judged by people")
    TEMPLATE = "template", _("Matched a template")
    MODEL = "model", _("Predicted by the model")
    UNKNOWN = "unknown", _("Not known yet")


class Prediction(models.Model):
    """A round's view of a newcomer or a message."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="prediction")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="predictions", db_index=False
    )
    round = models.ForeignKey(Round, models.CASCADE, related_name="predictions")

    # Of a newcomer's good faith. Probabilities near 1 would round to ties.
    log_odds = models.FloatField(null=True)

    # A message's chance of having each tone: 0 or 1, unless the basis is the model.
    praise = models.FloatField(default=0)
    teaching = models.FloatField(default=0)
    criticism = models.FloatField(default=0)
    warning = models.FloatField(default=0)
    basis = models.CharField(max_length=16, choices=Basis, default=Basis.UNKNOWN.value)
    month = models.DateField(null=True)  # SQLite is slow to truncate a pool's timestamps.

    class Meta:
        indexes = [models.Index(name="best_first", fields=["campaign", "-log_odds", "task"])]

    def __str__(self) -> str:
        return f"prediction for task {self.pk}"


class BetaFit(models.Model):
    """The two distributions of edits' scores behind a campaign's ranking of newcomers."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    parameters = models.JSONField()  # Of `learner.newcomers.betas.Betas`.

    def __str__(self) -> str:
        return f"distributions of campaign {self.pk}"


class Summary(models.Model):
    """One of a large campaign's sums. See `labeling.campaigns.summaries`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="summaries", db_index=False)
    name = models.CharField(max_length=64)
    content = models.TextField()  # JSON, which is decoded straight into its type.

    class Meta:
        constraints = [models.UniqueConstraint(name="summed_once", fields=["campaign", "name"])]

    def __str__(self) -> str:
        return f"{self.name} of campaign {self.campaign_id}"
