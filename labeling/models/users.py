from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from labeling.support.prepared import Slot, reading


class UserManager(BaseUserManager["User"]):
    def get(self, *conditions: Any, **lookups: Any) -> "User":
        """Every request asks for its user by key."""
        is_by_key = not conditions and lookups.keys() == {"pk"} and isinstance(lookups["pk"], int)
        found: list[User] = _user(lookups["pk"]) if is_by_key else []
        return found[0] if found else super().get(*conditions, **lookups)


@reading
def _user(pk: Slot) -> "models.QuerySet[User]":
    return User.objects.filter(pk=pk)


class User(AbstractBaseUser):
    """A person. Names follow the wikis' rule: spaces and any script are welcome."""

    username = models.CharField(  # noqa: DJ001
        _("name"),
        max_length=255,
        unique=True,
        null=True,  # Once they have left, or until someone known from Wiki Labels signs in.
        validators=[
            RegexValidator(
                r"[#<>\[\]|{}\x00-\x1f]",
                _("A name cannot contain any of # < > [ ] | { }"),
                inverse_match=True,
            )
        ],
        error_messages={"unique": _("Someone already has this name.")},
    )
    central_id = models.BigIntegerField(null=True, blank=True, unique=True)
    is_site_admin = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        if self.username is None and self.central_id is not None:
            return _("Wiki user %d") % self.central_id
        return self.username or str(_("Someone who left"))


class SignInFailure(models.Model):
    """Counted by the hash of the name that was tried, since no address is kept."""

    digest = models.CharField(max_length=64, db_index=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"failure {self.pk}"
