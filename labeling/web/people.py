"""An admin's page of members and invitations."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from labeling.community import people
from labeling.community.activity import activities, members_in_order
from labeling.errors import Refusal
from labeling.models import Membership, Role
from labeling.web.access import Request, requires

PAGE_SIZE = 50


class InviteForm(forms.Form):
    count = forms.IntegerField(
        label=_("Links"), initial=1, min_value=1, max_value=people.MAX_INVITATIONS
    )
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class ActionForm(forms.Form):
    action = forms.ChoiceField(choices=[(a, a) for a in ("role", "exclude", "restore", "revoke")])
    id = forms.IntegerField(min_value=1, max_value=2**62)
    role = forms.ChoiceField(choices=Role.choices, required=False)


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def members(request: Request, member: Membership) -> HttpResponse:
    campaign, action = member.campaign, ActionForm(request.POST)
    form = InviteForm(request.POST if "count" in request.POST else None)
    context: dict[str, Any] = {"campaign": campaign, "form": form, "roles": Role.choices}
    try:
        if form.is_valid():  # Only hashes are kept, so the links can be shown just this once.
            context["links"] = people.invite_people(campaign, member.user, **form.cleaned_data)
        elif action.is_valid():
            _act(member, **action.cleaned_data)
            return redirect(request.get_full_path())
    except Refusal as refusal:
        context["problem"] = refusal
    questions = campaign.form.questionnaire.localised().questions
    page = Paginator(members_in_order(campaign), PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {
        "page": page,
        "activities": activities(campaign, page),
        "alphas": [(x.label, campaign.alphas.get(x.name)) for x in questions if x.type != "text"],
        "invitations": campaign.invitations.filter(expires_at__gt=timezone.now()).order_by("pk"),
    }
    return render(request, "people/members.html", context)


def _act(admin: Membership, action: str, id: int, role: str) -> None:
    campaign = admin.campaign
    if action == "revoke":
        people.revoke(get_object_or_404(campaign.invitations, pk=id), admin.user)
        return
    member = get_object_or_404(campaign.memberships, pk=id)
    if action == "role":
        people.set_role(member, admin.user, role or member.role)
    else:
        people.set_excluded(member, admin.user, action == "exclude")
