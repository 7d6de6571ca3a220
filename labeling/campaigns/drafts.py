"""Emptying or deleting a draft. The request only puts it out of reach: see `clearing`."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.learning.schedule import enqueue
from labeling.models import Campaign, Change, Chore, Job, LabelSource, Newcomer, User

Status = Campaign.Status


@transaction.atomic
def empty_pool(campaign: Campaign, user: User) -> None:
    """Only a draft's. What was learned from the pool goes too."""
    if not _hand_over(campaign, Status.EMPTYING):
        raise Refusal(_("Only a draft can start over."))
    Change.log(campaign, user, Change.Action.CANCELLED, emptied=True)


@transaction.atomic
def delete_draft(campaign: Campaign) -> None:
    if not _hand_over(campaign, Status.DELETED):
        raise Refusal(_("Only a draft can be deleted."))
    for ways_in in (campaign.memberships, campaign.invitations, campaign.read_keys):
        ways_in.all().delete()


def newcomers_scored_by(campaign: Campaign) -> QuerySet[Newcomer]:
    return Newcomer.objects.filter(scored_by__startswith=f"{campaign.pk}/")


def _hand_over(campaign: Campaign, status: str) -> bool:
    """False unless it is a draft. Imported labels are copies, but others would be lost."""
    draft = Campaign.objects.filter(pk=campaign.pk, status=Status.DRAFT)
    if not draft.update(status=status, current_round=None):
        return False
    if campaign.labels.filter(source__in=[LabelSource.PERSON, LabelSource.REVIEW]).exists():
        raise Refusal(_("This draft holds labels that people gave here, which would be lost."))
    campaign.jobs.active().update(status=Job.Status.CANCELLED)
    campaign.chores.all().delete()
    chore = campaign.chores.create(kind=Chore.Kind.CLEARING, wanted=status)
    transaction.on_commit(partial(enqueue, "chore", chore.pk))
    return True
