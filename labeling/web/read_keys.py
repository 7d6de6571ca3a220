"""An admin's page for the address that Wiki Labels' clients read."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from labeling.models import Membership, Role
from labeling.web.access import Request, requires
from labeling.wikilabels import access


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def read_keys(request: Request, member: Membership) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    if action == "revoke":
        access.revoke_keys(campaign, member.user)
        return redirect("read-keys", campaign.pk)
    context: dict[str, Any] = {"campaign": campaign}
    if action == "issue":
        context["secret_address"] = access.issue_key(campaign, member.user)
    if access.published().filter(pk=campaign.pk).exists():
        context["public_address"] = access.address_of(campaign)
    context["keys"] = campaign.read_keys.order_by("pk")
    return render(request, "people/read_keys.html", context)
