"""Who may read a campaign in Wiki Labels' shapes: anyone if it is published, or a key's holder."""

from django.db import transaction
from django.db.models import QuerySet

from labeling.models import Campaign, Change, ReadKey, User
from labeling.support.links import link_to


def published() -> QuerySet[Campaign]:
    return Campaign.objects.usable().filter(is_published=True).exclude(status=Campaign.Status.DRAFT)


def readable(key: str) -> QuerySet[Campaign]:
    unlocked = ReadKey.objects.opened_by(key).values("campaign")
    return published() | Campaign.objects.usable().filter(pk__in=unlocked)


def address_of(campaign: Campaign) -> str:
    return link_to("wikilabels-campaign", campaign.wiki.name, campaign.pk)


@transaction.atomic
def issue_key(campaign: Campaign, by: User | None) -> str:
    """The address that a client is given. Only the key's hash is kept."""
    key = ReadKey.objects.issue(campaign=campaign)
    Change.log(campaign, by, Change.Action.CONFIGURED, read_keys=campaign.read_keys.count())
    return f"{address_of(campaign)}?key={key}"


@transaction.atomic
def revoke_keys(campaign: Campaign, by: User | None) -> int:
    count = campaign.read_keys.all().delete()[0]
    if count:
        Change.log(campaign, by, Change.Action.CONFIGURED, read_keys=0)
    return count
