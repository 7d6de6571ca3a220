from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from labeling.campaigns.counts import count_labels, count_pool, count_results
from labeling.community import joining
from labeling.community.accounts import may_create_campaigns
from labeling.errors import Refusal
from labeling.models import Campaign, Membership, User
from labeling.web.access import Request, members_only

ROUNDS_SHOWN = 10


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    own = Campaign.objects.visible_to(user)
    others = joining.open_to_all().exclude(pk__in=own)
    context = {
        "campaigns": own.select_related("wiki").order_by("-created_at"),
        "published": others.select_related("wiki").order_by("-created_at"),
        "may_create": may_create_campaigns(user),
    }
    return render(request, "campaigns/list.html", context)


@require_POST
def join(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect("sign-in")
    try:
        joining.join(get_object_or_404(joining.open_to_all(), pk=campaign_id), request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    return redirect("label", campaign_id)


@require_safe
@members_only
def campaign(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    context: dict[str, Any] = {
        "campaign": campaign,
        "member": member,
        "pool_size": count_pool(campaign),
        "label_count": count_labels(campaign),
        "volunteer_count": campaign.memberships.filter(tasks_labelled__gt=0).count(),
    }
    if member.is_admin:  # Running totals would give away other people's answers.
        context |= {
            "results": count_results(campaign),
            "rounds": campaign.rounds.order_by("-number")[:ROUNDS_SHOWN],
        }
    template = "campaigns/_figures.html" if request.htmx else "campaigns/detail.html"
    return render(request, template, context)
