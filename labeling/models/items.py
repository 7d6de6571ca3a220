"""Things to judge. They belong to a wiki, and all of its campaigns share them."""

from dataclasses import fields

from django.db import models

from labeling.models.campaigns import Kind, Wiki
from learner.edits import Record

RECORD_FIELDS = [field.name for field in fields(Record)]


class RevertPrior(models.Model):
    """What a wiki's reverts taught, at one state of its history."""

    wiki = models.ForeignKey(Wiki, models.CASCADE, related_name="priors", db_index=False)
    stamp = models.CharField(max_length=255)  # The versions of history, features and libraries.
    edits = models.PositiveIntegerField()
    reverted = models.PositiveIntegerField()
    is_trained = models.BooleanField()  # False where there were too few reverts.
    archive = models.BinaryField()
    words = models.JSONField()  # Bad and informal ones, worst first.

    class Meta:
        constraints = [models.UniqueConstraint(name="prior_trained_once", fields=["wiki", "stamp"])]

    def __str__(self) -> str:
        return f"prior {self.stamp}"


class Item(models.Model):
    wiki = models.ForeignKey(Wiki, models.CASCADE, related_name="items", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(max_length=255)  # The revision id, for an edit.
    in_audit_partition = models.BooleanField()
    features = models.BinaryField(null=True)  # As the learner packs them. Null with no text.
    features_version = models.CharField(max_length=64, blank=True)
    # A cache of one prior's features and score. Deleting an old prior need not touch it.
    learned = models.BinaryField(null=True)
    prior = models.ForeignKey(
        RevertPrior,
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="+",
    )
    erased_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="item_stored_once", fields=["wiki", "kind", "key"])
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class ItemText(models.Model):
    """All of an item that a wiki might hide. Deleting this row touches no label."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="text")
    title = models.TextField(blank=True)
    author = models.TextField(blank=True)
    summary = models.TextField(null=True, blank=True)  # noqa: DJ001 (unknown is not empty)
    mentioned = models.JSONField(default=list, blank=True)  # Editors that the summary names.
    revert_summary = models.TextField(blank=True)
    checked_at = models.DateTimeField(null=True, blank=True)  # When the wiki last showed it.
    body = models.BinaryField()  # A packed diff, for an edit.

    class Meta:
        indexes = [models.Index(name="texts_by_last_check", fields=["checked_at"])]

    def __str__(self) -> str:
        return self.title


class Edit(models.Model):
    """An edit's metadata. Null is what its source could not tell."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="edit")
    rev_id = models.BigIntegerField()
    parent_id = models.BigIntegerField(null=True)
    page_id = models.BigIntegerField(null=True)
    namespace = models.IntegerField(null=True)
    timestamp = models.DateTimeField(null=True)
    logged_out = models.BooleanField(null=True)
    minor = models.BooleanField(null=True)
    size = models.IntegerField(null=True)
    parent_size = models.IntegerField(null=True)
    merged = models.JSONField(null=True)  # The ids of the earlier edits that it stands for too.
    # Its chance of being stored, for a pool or as history. Null for an edit that was listed.
    sample_probability = models.FloatField(null=True)

    # The learner's Record: counts as of the edit.
    account_age = models.BigIntegerField(null=True)
    editor_edits = models.IntegerField(null=True)
    editor_reverted = models.IntegerField(null=True)
    editor_age = models.BigIntegerField(null=True)
    page_edits = models.IntegerField(null=True)
    page_reverted = models.IntegerField(null=True)
    page_idle = models.BigIntegerField(null=True)
    streak = models.IntegerField(null=True)
    removed_age = models.IntegerField(null=True)

    # Hindsight.
    reverted_by = models.BigIntegerField(null=True)
    reverted_at = models.DateTimeField(null=True)
    reverted_for_damage = models.BooleanField(null=True)
    followers = models.IntegerField(default=0)  # How many later revisions the outcome rests on.

    class Meta:
        indexes = [models.Index(name="edits_in_order", fields=["rev_id"])]

    def __str__(self) -> str:
        return f"revision {self.rev_id}"

    @property
    def record(self) -> Record:
        return Record(*(getattr(self, name) for name in RECORD_FIELDS))


class HiddenRevision(models.Model):
    """Known to be hidden, whether or not it is stored, so that no older source can bring it in."""

    wiki = models.ForeignKey(Wiki, models.CASCADE, related_name="hidden_revisions", db_index=False)
    rev_id = models.BigIntegerField()
    is_text = models.BooleanField()  # Then the next edit's diff shows it too.

    class Meta:
        constraints = [
            models.UniqueConstraint(name="hidden_once", fields=["rev_id", "wiki", "is_text"])
        ]

    def __str__(self) -> str:
        return f"revision {self.rev_id}"
