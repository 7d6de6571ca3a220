"""A campaign's pool."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from labeling.models.campaigns import Campaign, Kind
from labeling.models.fields import QuickJSONField
from labeling.models.items import Item
from labeling.sources.entries import Exclusion

POSITION_BITS = 62
OPEN = Q(vacancies__gt=0, state="ready")
EXCLUSION_LABELS = {
    Exclusion.NAMESPACE: _("in another namespace"),
    Exclusion.DATE: _("outside the dates"),
    Exclusion.MERGED: _("merged into the editor’s next edit"),
    Exclusion.HIDDEN: _("hidden by the wiki"),
    Exclusion.MISSING: _("deleted or unknown"),
    Exclusion.NO_TEXT: _("text unavailable"),
    Exclusion.NO_PARENT: _("earlier revision unknown"),
    Exclusion.NO_SENTENCE: _("sentence not found"),
    Exclusion.NO_MESSAGE: _("no new message"),
    Exclusion.UNCHANGED: _("text unchanged"),
    Exclusion.BOT: _("by a bot"),
    Exclusion.TRUSTED: _("by a trusted editor"),
    Exclusion.NOT_ONE_EDIT: _("not a standing approval of one edit by someone else"),
}


class Split(models.TextChoices):
    TRAIN = "train", _("Training")
    AUDIT = "audit", _("Audit")
    UNUSED = "unused", _("Unused")  # In the audit partition, with only a machine's label.


class LabelSource(models.TextChoices):
    """In order of precedence: a verdict rests on the first source that has any label."""

    REVIEW = "review", _("Reviewer’s decision")
    PERSON = "person", _("Person")
    IMPORTED = "imported", _("Imported")
    PROXY = "proxy", _("Proxy")
    AUTOMATIC = "automatic", _("Automatic")


PEOPLE = [LabelSource.REVIEW, LabelSource.PERSON, LabelSource.IMPORTED]
MACHINES = {LabelSource.PROXY, LabelSource.AUTOMATIC}


class Import(models.Model):
    """One addition to a pool: what was read, by which rules, and what came of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imports")
    sources = models.JSONField()
    rules = models.JSONField(default=dict)  # Empty for a list of items.
    is_random_sample = models.BooleanField(default=False)  # Said of a list, by its admin.
    frame = models.CharField(max_length=64, blank=True)  # The period asked of a live wiki.
    frame_share = models.FloatField(default=1)  # How much of that period was looked at.
    is_preview = models.BooleanField(default=False)  # The first edits of a larger sample.
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    reverted_probability = models.FloatField(default=1)
    other_probability = models.FloatField(default=1)
    eligible = models.PositiveIntegerField(default=0)
    reverted_for_damage = models.PositiveIntegerField(default=0)
    excluded = models.JSONField(default=dict)  # Counts, by reason.
    added = models.PositiveIntegerField(default=0)
    labelled = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"import {self.pk}"

    @property
    def summary(self) -> str:
        counts = [
            (_("Edits found") if self.campaign.kind == Kind.EDIT else _("Found"), self.eligible),
            (_("Reverted for damage"), self.reverted_for_damage or None),
            *(
                (_("Left out, %s") % label, self.excluded.get(reason))
                for reason, label in EXCLUSION_LABELS.items()
            ),
            (_("Labels added"), self.labelled or None),
            (_("Tasks added"), self.added),
        ]
        return "\n".join(f"{name}: {count:,}." for name, count in counts if count is not None)


class TaskQuerySet(models.QuerySet["Task"]):
    def open(self) -> Self:
        return self.filter(OPEN)

    def labelled(self) -> Self:
        return self.filter(vote_count__gt=0)

    def gold(self, use: str) -> Self:
        return self.filter(gold=use, verdict_source=LabelSource.REVIEW, state=Task.State.READY)

    def judged(self) -> Self:
        """By people, here or elsewhere."""
        return self.labelled().filter(verdict_source__in=PEOPLE)


class Task(models.Model):
    class State(models.TextChoices):
        READY = "ready"
        WAITING = "waiting"  # For its text.
        WITHDRAWN = "withdrawn"

    class Gold(models.TextChoices):
        PRACTICE = "practice", _("For practice, with its explanation")
        HIDDEN = "hidden", _("As a hidden check")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tasks", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="tasks")
    added_by = models.ForeignKey(Import, models.CASCADE, related_name="tasks", db_index=False)
    data = QuickJSONField(null=True, blank=True)  # Imported keys, returned in exports.
    split = models.CharField(max_length=8, choices=Split)
    pool_probability = models.FloatField(null=True)  # Null for an item that was listed.

    # Only where the campaign's rules define it otherwise than the edit's own.
    reverted_for_damage = models.BooleanField(null=True, blank=True)

    position = models.BigIntegerField()  # The stored random order.
    # Labels wanted, less labels given and leases out. Late labels can take it below zero.
    vacancies = models.SmallIntegerField()
    state = models.CharField(max_length=16, choices=State, default=State.READY)
    drawn_at = models.DateTimeField(null=True, blank=True)  # When it was first leased.
    # The audit draw: see labeling.judging.audit. The probability is that before the current weight.
    lot = models.FloatField(null=True, blank=True)
    draw_weight = models.FloatField(null=True, blank=True)
    draw_probability = models.FloatField(null=True, blank=True)

    verdict = QuickJSONField(null=True, blank=True)
    verdict_source = models.CharField(max_length=16, choices=LabelSource, blank=True)
    vote_count = models.PositiveIntegerField(default=0)
    is_disputed = models.BooleanField(default=False)
    is_doubted = models.BooleanField(default=False)  # The model confidently disagrees.
    gold = models.CharField(max_length=16, choices=Gold, blank=True)
    chosen_by = models.ForeignKey(  # The lease that led to its first label.
        "Assignment", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )

    objects = TaskQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="item_pooled_once", fields=["campaign", "item"]),
            models.CheckConstraint(
                name="pool_probability_is_possible",
                condition=Q(pool_probability__gt=0, pool_probability__lte=1),
            ),
        ]
        indexes = [
            models.Index(
                name="audit_tasks",
                fields=["campaign", "drawn_at"],
                condition=Q(split="audit", state="ready"),
            ),
            models.Index(
                name="tasks_out_of_play",
                fields=["campaign", "state", "position"],
                condition=Q(state="waiting") | Q(state="withdrawn"),
            ),
            models.Index(
                name="open_tasks_in_order", fields=["campaign", "split", "position"], condition=OPEN
            ),
            models.Index(
                name="gold_tasks",
                fields=["campaign", "gold"],
                condition=Q(gold="practice") | Q(gold="hidden"),
            ),
            models.Index(
                name="labelled_tasks", fields=["campaign", "split"], condition=Q(vote_count__gt=0)
            ),
            models.Index(
                name="tasks_of_concern",
                fields=["campaign", "-is_disputed", "id"],
                condition=Q(is_disputed=True) | Q(is_doubted=True),
            ),
            # The last four columns let any page of the reviewers' lists be found without the table.
            models.Index(
                name="latest_labelled_first",
                fields=[
                    *("campaign", "-chosen_by", "-id"),
                    *("verdict_source", "state", "vacancies", "is_disputed"),
                ],
                condition=Q(vote_count__gt=0),
            ),
        ]

    def __str__(self) -> str:
        return f"task {self.pk}"
