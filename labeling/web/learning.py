"""Admins' pages about how a campaign learns."""

from typing import Any

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from labeling.campaigns.setup import configure, set_listed_words
from labeling.errors import Refusal
from labeling.learning import comparisons
from labeling.models import Change, Membership, Role
from labeling.quality.charts import strategy_chart
from labeling.web.access import Request, requires
from labeling.web.learning_forms import WordsForm
from learner.curves import Point, curves


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def strategies(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    context: dict[str, Any] = {"campaign": campaign}
    try:
        if request.method == "POST":
            comparisons.request_comparison(campaign)
            return redirect("strategies", campaign.pk)
        comparisons.question_to_compare(campaign)
    except Refusal as refusal:
        context["obstacle"] = refusal
    comparison = context["comparison"] = campaign.comparisons.first()
    if comparison and comparison.points:
        context["curves"] = curves(Point(**point) for point in comparison.points)
        context["chart"] = strategy_chart(context["curves"])
    return render(request, "campaigns/strategies.html", context)


@require_POST
@requires(Role.ADMIN)
def adopt(request: Request, member: Membership) -> HttpResponse:
    try:
        configure(member.campaign, by=member.user, strategy=request.POST.get("strategy", ""))
    except Refusal as refusal:
        return HttpResponseBadRequest(str(refusal), "text/plain")
    return redirect("strategies", member.campaign_id)


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def words(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    initial = {kind: " ".join(listed) for kind, listed in campaign.wiki.listed_words.items()}
    form = WordsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        set_listed_words(campaign, form.cleaned_data)
        Change.log(campaign, member.user, Change.Action.WORDS)
        return redirect("words", campaign.pk)
    prior = campaign.wiki.priors.defer("archive").order_by("pk").last()
    return render(
        request, "campaigns/words.html", {"campaign": campaign, "form": form, "prior": prior}
    )
