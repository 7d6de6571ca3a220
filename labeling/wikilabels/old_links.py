"""Wiki pages still link to Wiki Labels' pages."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from labeling.community.accounts import may_create_campaigns
from labeling.models import Campaign, User
from labeling.wikilabels import access


@require_safe
def campaign_list(request: HttpRequest, wiki: str = "") -> HttpResponse:
    return redirect("home")


@require_safe
@login_required
def statistics(request: HttpRequest, wiki: str, campaign_id: int) -> HttpResponse:
    """A campaign's overview is for its members. Others are shown where to join."""
    named = {"wiki__name": wiki, "pk": campaign_id}
    if Campaign.objects.visible_to(cast(User, request.user)).filter(**named).exists():
        return redirect("campaign", campaign_id)
    campaign = get_object_or_404(access.published(), **named)
    if campaign.status != Campaign.Status.OPEN:
        messages.info(request, f"{campaign.name}: {campaign.get_status_display()}")
    return redirect(f"{reverse('home')}#campaign-{campaign_id}")


@require_safe
@login_required
def form_builder(request: HttpRequest, wiki: str = "") -> HttpResponse:
    """Here a form belongs to a campaign, and so building one begins with a campaign."""
    return redirect("new-campaign" if may_create_campaigns(cast(User, request.user)) else "home")
