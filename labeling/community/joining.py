"""Joining a published campaign, with no invitation."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from labeling.community.identities import SUFFIX_MARK
from labeling.errors import Refusal
from labeling.models import Campaign, Membership, User
from labeling.sources.api import queries
from labeling.sources.sampling import Account
from labeling.store import wikis


def open_to_all() -> QuerySet[Campaign]:
    return Campaign.objects.filter(is_published=True, status=Campaign.Status.OPEN)


def join(campaign: Campaign, user: User) -> Membership:
    if not (user.is_site_admin or campaign.memberships.filter(user=user).exists()):
        _check_standing(campaign, user)
    return Membership.objects.get_or_create(campaign=campaign, user=user)[0]


def _check_standing(campaign: Campaign, user: User) -> None:
    """Asks the labelled wiki: the sign-in profile describes only the wiki that issued it."""
    is_restricted = bool(campaign.required_edits or campaign.required_group)
    if user.central_id is None:  # Anyone can give a local account any name.
        if is_restricted:
            raise Refusal(
                _("This campaign needs a wiki account. Sign in with one, or ask for an invitation.")
            )
        return
    if not (is_restricted or wikis.known_api(campaign.wiki)):
        return
    account = _wiki_account(campaign, str(user))
    edits, groups = (account.edits, account.groups) if account else (0, frozenset[str]())
    facts = {
        "wiki": campaign.wiki.name,
        "needed": campaign.required_edits,
        "edits": edits,
        "group": campaign.required_group,
    }
    if account and account.is_blocked:
        raise Refusal(_("You cannot join while you are blocked on %(wiki)s.") % facts)
    if edits < campaign.required_edits:
        raise Refusal(_("Edits needed on %(wiki)s: %(needed)d. You have %(edits)d.") % facts)
    if campaign.required_group and campaign.required_group not in groups:
        raise Refusal(_("You need to be in the group “%(group)s” on %(wiki)s.") % facts)


def _wiki_account(campaign: Campaign, name: str) -> Account | None:
    if SUFFIX_MARK in name:
        raise Refusal(_("Your wiki name has changed. Sign out, and sign in again."))
    try:
        with wikis.connect(campaign.wiki, patience=wikis.WEB_PATIENCE) as client:
            return queries.accounts(client, [name]).get(name)
    except Refusal as refusal:  # Its words are for whoever runs the site.
        raise Refusal(
            _("%s could not be asked about your account. Try again later.") % campaign.wiki.name
        ) from refusal
