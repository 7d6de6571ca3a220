"""How people get in: invitations, sign-in links and memberships."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.community.identities import free_name, site_admins
from labeling.errors import Refusal
from labeling.models import ApiToken, Campaign, Invitation, Membership, Role, SignInLink, User
from labeling.models.campaigns import BeingEmptied
from labeling.support.links import link_to
from labeling.support.prepared import Slot, reading

INVITATION_LIFE = timedelta(days=30)
SIGN_IN_LINK_LIFE = timedelta(days=1)


def invite(campaign: Campaign, *, role: str = Role.VOLUNTEER) -> str:
    """A link that lets one person join."""
    expires_at = timezone.now() + INVITATION_LIFE
    secret = Invitation.objects.issue(campaign=campaign, role=role, expires_at=expires_at)
    return link_to("invitation", secret)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Membership:
    """Saves a new `user` too. Someone who already has the role leaves the link unspent."""
    if user.pk is None:
        user.save()
    member, joined = Membership.objects.get_or_create(campaign=invitation.campaign, user=user)
    if joined or not member.holds(invitation.role):
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refusal(_("This invitation has just been used."))
        member.role = invitation.role
        member.save(update_fields=["role"])
    return member


def issue_sign_in_link(user: User, *, destination: str = "/") -> str:
    expires_at = timezone.now() + SIGN_IN_LINK_LIFE
    secret = SignInLink.objects.issue(user=user, destination=destination, expires_at=expires_at)
    return link_to("sign-in-link", secret)


def redeem_sign_in_link(secret: str) -> SignInLink | None:
    links = SignInLink.objects.opened_by(secret).filter(user__is_active=True)
    link = links.select_related("user").first()
    return link if link and links.delete()[0] else None


@transaction.atomic
def replace_api_token(user: User) -> str:
    user.api_tokens.all().delete()
    return ApiToken.objects.issue(user=user)


def create_site_admin(name: str) -> User:
    """An account with no password: sign-in links let it in."""
    user = User(username=name, is_site_admin=True)
    user.set_unusable_password()
    user.full_clean()
    user.save()
    return user


def first_site_admin() -> User:
    """A new one if the site has none."""
    return site_admins().first() or create_site_admin(free_name("Site admin"))


def first_admin_link() -> str | None:
    """A way into a site that no site admin has entered yet."""
    if site_admins().filter(last_login__isnull=False).exists():
        return None
    return issue_sign_in_link(first_site_admin())


def may_create_campaigns(user: User) -> bool:
    return user.is_site_admin or user.memberships.filter(role=Role.ADMIN).exists()


def find_membership(user: User, campaign_id: int) -> Membership | None:
    """Site admins join a campaign by looking at it. Nobody gets into one that is being cleared."""
    found: list[Membership] = _membership(user.pk, campaign_id)
    if not found and user.is_site_admin and Campaign.objects.existing().filter(pk=campaign_id):
        Membership.objects.get_or_create(user=user, campaign_id=campaign_id)
        found = _membership(user.pk, campaign_id)
    if not found or found[0].campaign.status == Campaign.Status.DELETED:
        return None
    member = found[0]
    member.user = user
    if member.campaign.status == Campaign.Status.EMPTYING:
        raise BeingEmptied(member)
    return member


@reading
def _membership(user: Slot, campaign: Slot) -> QuerySet[Membership]:
    members = Membership.objects.select_related("campaign__form", "campaign__wiki")
    return members.filter(user=user, campaign=campaign)
