"""A campaign's settings, and the log of who changed what."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from labeling.campaigns import drafts, lifecycle
from labeling.campaigns.setup import configure
from labeling.errors import Refusal
from labeling.models import Campaign, Change, Membership, Role
from labeling.web.access import Request, requires
from labeling.web.learning_forms import GoalsForm
from labeling.web.setup_forms import CloneForm, SettingsForm

PAGE_SIZE = 50
LONGEST_VALUE = 200
DETAIL_LABELS = {
    **{
        name: field.label
        for name, field in (GoalsForm.base_fields | SettingsForm.base_fields).items()
    },
    "status": gettext_lazy("Status"),
    "strategy": gettext_lazy("Strategy"),
    "model": gettext_lazy("Model"),
    "source": gettext_lazy("Source"),
    "file": gettext_lazy("File"),
    "task": gettext_lazy("Task"),
    "role": gettext_lazy("Role"),
    "count": gettext_lazy("Number"),
}
VALUE_LABELS: dict[str, dict[str, Any]] = {
    "status": dict(Campaign.Status.choices),
    "role": dict(Role.choices),
}


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def settings(request: Request, member: Membership) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    form = SettingsForm(request.POST if action == "save" else None, initial=dict(vars(campaign)))
    copy = CloneForm(request.POST if action == "clone" else None)
    context: dict[str, Any] = {"campaign": campaign, "form": form, "copy": copy}
    try:
        if form.is_valid():
            configure(campaign, by=member.user, **form.cleaned_data)
            return redirect(reverse("campaign-settings", args=[campaign.pk]) + "?saved")
        if copy.is_valid():
            draft = lifecycle.clone(campaign, member.user, copy.cleaned_data["copy_name"])
            return redirect("setup", draft.pk)
        if action == "delete" and "is_sure" in request.POST:
            drafts.delete_draft(campaign)
            return redirect("home")
        if status := request.POST.get("status"):
            lifecycle.set_status(campaign, member.user, status)
            return redirect("campaign-settings", campaign.pk)
    except Refusal as refusal:
        campaign.refresh_from_db()
        context["problem"] = refusal
    context["moves"] = lifecycle.MOVES.get(campaign.status, ())
    context["scored_newcomers"] = drafts.newcomers_scored_by(campaign)
    return render(request, "setup/settings.html", context)


@require_safe
@requires(Role.ADMIN)
def log(request: Request, member: Membership) -> HttpResponse:
    changes = member.campaign.changes.select_related("user", "person").order_by("-pk")
    page = Paginator(changes, PAGE_SIZE).get_page(request.GET.get("page"))
    lines = [(change, _deed(change), _details(change)) for change in page]
    context = {"campaign": member.campaign, "page": page, "lines": lines}
    return render(request, "setup/log.html", context)


def _deed(change: Change) -> str:
    if change.action == Change.Action.CONFIGURED and change.details.keys() == {"status"}:
        return _("changed the status")
    if change.details.get("emptied"):
        return _("emptied the pool")
    return change.get_action_display()


def _details(change: Change) -> list[tuple[Any, str]]:
    return [
        (DETAIL_LABELS.get(name) or name.replace("_", " ").capitalize(), _in_words(name, value))
        for name, value in change.details.items()
        if name != "emptied"
    ]


def _in_words(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if value is None or not text:
        return "—"
    text = str(VALUE_LABELS.get(name, {}).get(text, text))
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"
