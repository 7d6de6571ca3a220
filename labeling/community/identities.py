"""A person's own account: their wiki name, their sign-in attempts, their data, and leaving."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, cast

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.models import Campaign, Role, SignInFailure, User

MAX_FAILURES = 10
FAILURE_LIFE = timedelta(minutes=15)
SUFFIX_MARK = "/"  # No wiki name has one, so a name that gave way is never another editor's.


@transaction.atomic
def wiki_user(central_id: int, name: str) -> User:
    """The account of someone whom the wiki has vouched for. Others who hold the name give way."""
    for holder in User.objects.filter(username=name).exclude(central_id=central_id):
        holder.username = free_name(name)
        holder.save(update_fields=["username"])
    user, is_new = User.objects.update_or_create(central_id=central_id, defaults={"username": name})
    if is_new:
        user.set_unusable_password()
        user.save(update_fields=["password"])
    return user


def expect_wiki_users(central_ids: Collection[int]) -> dict[int, int]:
    """Their accounts' ids. A new one has no name or password, so only the wiki can open it."""
    known = User.objects.filter(central_id__among=list(central_ids))
    new = set(central_ids).difference(known.values_list("central_id", flat=True))
    accounts = (User(central_id=each, password=make_password(None)) for each in sorted(new))
    User.objects.bulk_create(accounts, ignore_conflicts=True)
    return cast(dict[int, int], dict(known.values_list("central_id", "pk")))


def site_admins() -> QuerySet[User]:
    return User.objects.filter(is_site_admin=True, is_active=True).order_by("pk")


def free_name(name: str) -> str:
    candidate, number = name, 1
    while User.objects.filter(username=candidate).exists():
        number += 1
        candidate = f"{name[:240]}{SUFFIX_MARK}{number}"
    return candidate


def count_attempt(name: str) -> None:
    """Counts as a failure until forgiven, so that guesses sent together cannot slip through."""
    SignInFailure.objects.filter(created_at__lt=timezone.now() - FAILURE_LIFE).delete()
    attempt = SignInFailure.objects.create(digest=_digest(name))
    if SignInFailure.objects.filter(digest=attempt.digest).count() > MAX_FAILURES:
        attempt.delete()
        raise Refusal(_("Too many wrong passwords for this name. Try again in 15 minutes."))


def forgive_attempts(name: str) -> None:
    SignInFailure.objects.filter(digest=_digest(name)).delete()


def personal_data(user: User) -> dict[str, Any]:
    """Only what they gave: nothing here may tell how a task was chosen or judged by others."""
    memberships = user.memberships.order_by("pk").values(
        "campaign_id", "role", name=F("campaign__name"), wiki=F("campaign__wiki__name")
    )
    # A revision id leads to the editor's name and the revert, so it waits until labeling is over.
    is_over = Q(task__campaign__status__in=[Campaign.Status.CLOSED, Campaign.Status.COMPLETE])
    item = Case(When(is_over, then="task__item__key"))
    labels = user.labels.order_by("pk").values(
        *("campaign_id", "task_id", "source", "answers", "created_at", "superseded_at"),
        item=item,
        imported=F("original_data"),
    )
    remarks = user.remarks.order_by("pk").values(
        "task_id", "text", "created_at", campaign_id=F("task__campaign_id"), item=item
    )
    return {
        "profile": {
            "name": user.username,
            "central_id": user.central_id,
            "is_site_admin": user.is_site_admin,
            "joined_at": user.joined_at,
            "last_signed_in_at": user.last_login,
        },
        "memberships": list(memberships),
        "labels": [
            {key: value for key, value in label.items() if key != "imported" or value is not None}
            for label in labels
        ],
        "remarks": list(remarks),
    }


@transaction.atomic
def leave(user: User) -> None:
    """The row stays, nameless, so that their labels still count as one person's."""
    if list(site_admins().select_for_update()) == [user]:
        raise Refusal(_("You are the only site admin, so you cannot leave."))
    user.api_tokens.all().delete()
    user.sign_in_links.all().delete()
    user.memberships.update(role=Role.VOLUNTEER)
    user.username = user.central_id = user.last_login = None
    user.is_active = user.is_site_admin = False
    user.set_unusable_password()
    user.save()


def _digest(name: str) -> str:
    """Keyed, because people sometimes type their password as their name."""
    return salted_hmac("sign-in", name, algorithm="sha256").hexdigest()
