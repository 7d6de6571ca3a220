from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from labeling.campaigns import count_labels, count_pool, count_results
from labeling.models import Campaign, Membership, User
from labeling.web.access import Request, members_only

ROUNDS_SHOWN = 10


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    campaigns = Campaign.objects.visible_to(cast(User, request.user))
    listed = campaigns.select_related("wiki").order_by("-created_at")
    return render(request, "campaigns/list.html", {"campaigns": listed})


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
