"""Newcomers. Their names are in `ItemText`, with all else that a wiki might hide."""

from hashlib import blake2b

from django.db import models

from labeling.models.items import Item
from labeling.sources.signatures import user_name

FROM_FILE = "file"


def person_key(name: str) -> str:
    """Leads from a message to the newcomer who got it. Empty for no name."""
    spelled = user_name(name)
    return blake2b(spelled.encode(), digest_size=16).hexdigest() if spelled else ""


class Newcomer(models.Model):
    """Someone's first edits. Null is what the source could not tell.

    Scores depend on the campaign's scorer, so campaigns share the edits but not this row.
    """

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="newcomer")
    user_id = models.BigIntegerField(null=True)  # On the wiki.
    person = models.CharField(max_length=32, blank=True, db_index=True)
    namespace = models.IntegerField(null=True)  # Where most of the edits were.
    scores = models.JSONField(null=True)  # Each edit's chance of being damage, in order.
    edit_count = models.PositiveIntegerField(default=0)
    reverted_count = models.PositiveIntegerField(null=True)

    account = models.BigIntegerField(default=0)  # A hash that all of one person's rows share.
    rev_ids = models.JSONField(default=list)
    shown_count = models.PositiveIntegerField(default=0)  # Edits that have text here.
    has_lost_edits = models.BooleanField(default=False)  # To erasure, and with them the name.
    scored_by = models.CharField(max_length=255, blank=True)  # `FROM_FILE`, or a scorer's stamp.
    start = models.JSONField(null=True)  # The betas of that scorer's own labelled edits.

    def __str__(self) -> str:
        return f"newcomer {self.pk}"

    @property
    def is_scored_by_file(self) -> bool:
        return self.scored_by == FROM_FILE
