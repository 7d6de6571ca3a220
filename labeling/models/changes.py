from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from labeling.models.campaigns import Campaign
from labeling.models.users import User


class Change(models.Model):
    """A line of a campaign's log. People are referred to, never named, so that they can leave."""

    class Action(models.TextChoices):
        CREATED = "created", _("created the campaign")
        CONFIGURED = "configured", _("changed settings")
        IMPORTED = "imported", _("added to the pool")
        CANCELLED = "cancelled", _("cancelled an import")
        INVITED = "invited", _("made invitations")
        REVOKED = "revoked", _("revoked an invitation")
        ROLE = "role", _("changed the role of")
        EXCLUDED = "excluded", _("excluded the labels of")
        RESTORED = "restored", _("restored the labels of")
        DECIDED = "decided", _("decided a task")
        PROMOTED = "promoted", _("changed the model")
        WORDS = "words", _("changed the word lists")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="changes")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # Null: a command.
    action = models.CharField(max_length=16, choices=Action)
    person = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"change {self.pk}"

    @classmethod
    def log(
        cls,
        campaign: Campaign,
        by: User | None,
        action: Action,
        person: User | None = None,
        **details: Any,
    ) -> None:
        campaign.changes.create(user=by, action=action, person=person, details=details)
