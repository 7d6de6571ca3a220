"""Secrets that let someone in. Only their hashes are stored."""

import secrets
from hashlib import sha256
from typing import Any, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from labeling.models.campaigns import Campaign, Role
from labeling.models.users import User

C = TypeVar("C", bound="Credential")


class CredentialQuerySet(models.QuerySet[C]):
    def issue(self, **fields: Any) -> str:
        secret = secrets.token_urlsafe(24)
        self.create(digest=_digest(secret), **fields)
        return secret

    def opened_by(self, secret: str) -> Self:
        unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        return self.filter(unexpired, digest=_digest(secret))


class Credential(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)

    objects = CredentialQuerySet.as_manager()

    class Meta:
        abstract = True


class Invitation(Credential):
    """Lets one person join a campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=16, choices=Role, default=Role.VOLUNTEER)

    def __str__(self) -> str:
        return f"{self.role} of campaign {self.campaign_id}"


class SignInLink(Credential):
    """Signs one person in, once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    destination = models.CharField(max_length=255, default="/")

    def __str__(self) -> str:
        return f"link for user {self.user_id}"


class ApiToken(Credential):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")

    def __str__(self) -> str:
        return f"token of user {self.user_id}"


class ReadKey(Credential):
    """Lets a program read a private campaign in Wiki Labels' shapes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="read_keys")

    def __str__(self) -> str:
        return f"read key of campaign {self.campaign_id}"


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
