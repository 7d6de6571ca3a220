"""Trying another recipe against the one in use, and changing over."""

from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.learning.schedule import enqueue, request_round
from labeling.learning.strategies import check_model
from labeling.models import Campaign, Challenger, Recipe


@transaction.atomic
def challenge(campaign: Campaign, recipe: Recipe, *, in_background: bool = True) -> Challenger:
    if recipe == campaign.recipe:
        raise Refusal(_("That is the recipe in use."))
    check_model(campaign.kind, recipe.model)
    challenger = campaign.challengers.create(
        recipe=recipe._asdict(), champion=campaign.recipe._asdict()
    )
    if in_background:
        transaction.on_commit(partial(enqueue, "contest", challenger.pk))
    return challenger


def restart_lost_contests() -> None:
    for pk in Challenger.objects.unclaimed().values_list("pk", flat=True):
        enqueue("contest", pk)


@transaction.atomic
def promote(challenger: Challenger, *, despite_result: bool = False) -> None:
    campaign = Campaign.objects.select_for_update(no_key=True).get(pk=challenger.campaign_id)
    if Recipe.of(challenger.champion) != campaign.recipe:
        raise Refusal(_("It was compared with a recipe that is no longer in use. Try it again."))
    if challenger.needs_insisting and not despite_result:
        raise Refusal(challenger.summary + " " + _("It was not promoted."))
    challenger.promoted_at = timezone.now()
    challenger.save(update_fields=["promoted_at"])
    _use(campaign, Recipe.of(challenger.recipe))


@transaction.atomic
def roll_back(campaign: Campaign) -> None:
    """Undo the latest promotion."""
    latest = campaign.challengers.exclude(promoted_at=None).order_by("promoted_at").last()
    if latest is None:
        raise Refusal(_("Nothing has been promoted."))
    latest.promoted_at = None
    latest.save(update_fields=["promoted_at"])
    _use(campaign, Recipe.of(latest.champion))


def _use(campaign: Campaign, recipe: Recipe) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(**recipe._asdict())
    request_round(campaign.pk, at_once=True)
