from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class User(AbstractBaseUser):
    """A person. Names follow the wikis' rule: spaces and any script are welcome."""

    username = models.CharField(
        _("name"),
        max_length=255,
        unique=True,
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

    objects = BaseUserManager()

    USERNAME_FIELD = "username"
