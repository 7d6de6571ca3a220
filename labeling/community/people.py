"""What an admin does about a campaign's people."""

from django.db import transaction
from django.utils.translation import gettext as _

from labeling.community.accounts import invite
from labeling.errors import Refusal
from labeling.judging.queue import give_back_hand, lock_member
from labeling.judging.resettling import settle_together
from labeling.learning.schedule import request_round
from labeling.models import Campaign, Change, Invitation, Membership, Role, User

MAX_INVITATIONS = 100  # At a time.
SETTLED_AT_ONCE = 1000  # Of someone's tasks. The worker's standings settle the rest.


@transaction.atomic
def invite_people(campaign: Campaign, by: User | None, *, role: str, count: int) -> list[str]:
    Change.log(campaign, by, Change.Action.INVITED, role=role, count=count)
    return [invite(campaign, role=role) for _number in range(count)]


@transaction.atomic
def revoke(invitation: Invitation, by: User) -> None:
    Change.log(invitation.campaign, by, Change.Action.REVOKED, role=invitation.role)
    invitation.delete()


@transaction.atomic
def set_role(member: Membership, by: User, role: str) -> None:
    if role == member.role:
        return
    if member.user_id == by.pk and member.role == Role.ADMIN and not by.is_site_admin:
        raise Refusal(_("Ask another admin to change your role, so that the campaign keeps one."))
    member.role = role
    member.save(update_fields=["role"])
    Change.log(member.campaign, by, Change.Action.ROLE, member.user, role=role)


def set_excluded(member: Membership, by: User, excluded: bool) -> None:
    """Their labels are kept but count for nothing, and the tasks go to other people."""
    campaign, action = member.campaign, Change.Action
    labels = campaign.labels.filter(user=member.user_id)
    with transaction.atomic():
        lock_member(member)
        if member.is_excluded == excluded:
            return
        member.is_excluded = excluded
        member.save(update_fields=["is_excluded"])
        labels.update(is_excluded=excluded)
        give_back_hand(member)
        Change.log(campaign, by, action.EXCLUDED if excluded else action.RESTORED, member.user)
    task_ids = labels.current().values_list("task", flat=True)
    settle_together(campaign, list(task_ids[:SETTLED_AT_ONCE]))
    request_round(campaign.pk, at_once=True)
