"""Deleting what is of no more use, so that the database grows only with its pools and labels."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Max
from django.utils import timezone

from labeling.community.identities import FAILURE_LIFE
from labeling.models import Invitation, Job, RevertPrior, Round, SignInFailure, SignInLink

KEPT_FOR = timedelta(days=30)


def prune() -> None:
    """A round replaces its campaign's model and ranking, and thins its checkpoints, by itself."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    SignInFailure.objects.filter(created_at__lt=now - FAILURE_LIFE).delete()
    for links in (Invitation.objects, SignInLink.objects):
        links.filter(expires_at__lt=now).delete()
    _prune_priors()
    _prune_rounds()
    _prune_jobs()


def _prune_priors() -> None:
    """A running round may be using one that no model refers to yet."""
    latest = RevertPrior.objects.values("wiki").annotate(last=Max("pk")).values("last")
    busy = Round.objects.filter(status=Round.Status.RUNNING).values("campaign__wiki")
    unused = RevertPrior.objects.filter(round_models=None).exclude(pk__in=latest)
    unused.exclude(wiki__in=busy).only("pk").delete()


def _prune_rounds() -> None:
    """Finished rounds stay, since exports name them. So does the last, which numbers the next."""
    latest = Round.objects.values("campaign").annotate(last=Max("pk")).values("last")
    fruitless = Round.objects.filter(status__in=[Round.Status.FAILED, Round.Status.ABANDONED])
    fruitless.filter(ended_at__lt=timezone.now() - KEPT_FOR).exclude(pk__in=latest).delete()


def _prune_jobs() -> None:
    """The last of each kind stays, since it tells when to follow a wiki and how to resume."""
    latest = Job.objects.values("campaign", "kind").annotate(last=Max("pk")).values("last")
    ended = Job.objects.exclude(status=Job.Status.ACTIVE).exclude(pk__in=latest)
    ended.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
