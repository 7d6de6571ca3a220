"""An admin's page for trying other models, and for saying when a campaign is done."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from labeling.campaigns.setup import configure
from labeling.errors import Refusal
from labeling.models import Campaign, Change, Membership, Recipe, Role, User
from labeling.quality import challengers
from labeling.web.access import Request, requires
from labeling.web.learning_forms import GoalsForm, RecipeForm

SHOWN = 10


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def recipes(request: Request, member: Membership) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    recipe = RecipeForm(
        request.POST if action == "challenge" else None, initial=campaign.recipe._asdict()
    )
    goals = GoalsForm(request.POST if action == "goals" else None, initial=vars(campaign))
    context: dict[str, Any] = {"campaign": campaign, "form": recipe, "goals": goals}
    try:
        if _act(request, campaign, recipe, goals):
            return redirect("recipes", campaign.pk)
    except Refusal as refusal:
        campaign.refresh_from_db()
        context["problem"] = refusal
    context["challengers"] = tried = list(campaign.challengers.order_by("-pk")[:SHOWN])
    context["is_busy"] = any(each.ended_at is None for each in tried)
    context["can_roll_back"] = campaign.challengers.exclude(promoted_at=None).exists()
    return render(request, "quality/recipes.html", context)


def _act(request: Request, campaign: Campaign, recipe: RecipeForm, goals: GoalsForm) -> bool:
    user = request.member.user
    if recipe.is_valid():
        challengers.challenge(campaign, Recipe.of(recipe.cleaned_data))
    elif goals.is_valid():
        configure(campaign, by=user, **goals.cleaned_data)
    elif request.POST.get("action") == "roll_back":
        challengers.roll_back(campaign)
        _log_model(campaign, user)
    elif (chosen := request.POST.get("promote", "")).isdecimal():
        challenger = get_object_or_404(campaign.challengers.exclude(ended_at=None), pk=chosen)
        challengers.promote(challenger, despite_result="insist" in request.POST)
        _log_model(campaign, user)
    else:
        return False
    return True


def _log_model(campaign: Campaign, user: User) -> None:
    campaign.refresh_from_db()
    Change.log(campaign, user, Change.Action.PROMOTED, model=campaign.recipe.name)
