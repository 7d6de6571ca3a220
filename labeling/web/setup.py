"""The guided way from nothing to an open campaign."""

from collections import Counter
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from labeling.campaigns import drafts, lifecycle
from labeling.campaigns.counts import count_pool
from labeling.campaigns.populations import describe_population
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM, built_in_form
from labeling.kinds import kind_of
from labeling.models import Campaign, Item, Job, Membership, Role, Split, Task, User
from labeling.models.tasks import EXCLUSION_LABELS
from labeling.web.access import Request, requires
from labeling.web.setup_forms import NewCampaignForm
from labeling.web.source_forms import SourceForm

SAMPLES = 3


@require_http_methods(["GET", "POST"])
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if not (user.is_site_admin or lifecycle.wikis_open_to(user).exists()):
        raise PermissionDenied
    form = NewCampaignForm(
        user, *((request.POST, request.FILES) if request.method == "POST" else ())
    )
    if form.is_valid():
        try:
            campaign = form.start()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            for note in form.read.notes:
                messages.warning(request, note)
            return redirect("setup", campaign.pk)
    chosen = built_in_form((request.POST or request.GET).get("built_in", ""))
    asked = (chosen or BUILT_IN_FORMS[DEFAULT_FORM]).localised()
    context = {"form": form, "step": 1, "built_in": asked}
    return render(request, "setup/new.html", context)


@require_safe
@requires(Role.ADMIN)
def resume(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    if request.htmx:  # The page that waited for the pool to be emptied.
        return HttpResponseClientRefresh()
    if campaign.status != Campaign.Status.DRAFT:
        return redirect(campaign)
    has_begun = campaign.jobs.exists() or campaign.imports.exists()
    return redirect("setup-preview" if has_begun else "setup-source", campaign.pk)


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def source(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    if campaign.status != Campaign.Status.DRAFT:
        return redirect("pool", campaign.pk)
    form = SourceForm.of(request, campaign)
    if form.is_valid():
        form.add_to_pool(member.user)
        return redirect("setup-preview", campaign.pk)
    return render(request, "setup/source.html", {"campaign": campaign, "form": form, "step": 2})


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def preview(request: Request, member: Membership) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    if campaign.status != Campaign.Status.DRAFT:
        return redirect("pool", campaign.pk)
    context: dict[str, Any] = {"campaign": campaign, "step": 3}
    try:
        if action == "launch":
            lifecycle.set_status(campaign, member.user, Campaign.Status.OPEN)
            return redirect("people", campaign.pk)
        if action == "start_over":
            drafts.empty_pool(campaign, member.user)
            return redirect("setup-source", campaign.pk)
    except Refusal as refusal:
        context["problem"] = refusal
    # The jobs are read first, so that one which ends meanwhile still has the page ask again.
    context |= _progress(campaign) | _counts(campaign) | _samples(campaign)
    return render(request, "setup/preview.html", context)


def _progress(campaign: Campaign) -> dict[str, Any]:
    jobs = list(campaign.jobs.order_by("pk"))
    active = [job for job in jobs if job.status == Job.Status.ACTIVE]
    failed = [job for job in jobs[-1:] if job.status == Job.Status.FAILED]
    return {"jobs": active + failed, "is_busy": bool(active)}


def _counts(campaign: Campaign) -> dict[str, Any]:
    # A large sample's first edits are counted again with the whole of it.
    reports = list(campaign.imports.filter(is_preview=False))
    excluded = sum((Counter(report.excluded) for report in reports), Counter[str]())
    return {
        "can_launch": lifecycle.can_launch(campaign),
        "pool_size": count_pool(campaign),
        "reports": reports,
        "found": sum(report.eligible for report in reports),
        "reverted": sum(report.reverted_for_damage for report in reports),
        "labelled": sum(report.labelled for report in reports),
        "left_out": [
            (label, excluded[why]) for why, label in EXCLUSION_LABELS.items() if excluded[why]
        ],
        "waiting": campaign.tasks.filter(state=Task.State.WAITING).count(),
        "population": describe_population(campaign),
    }


def _samples(campaign: Campaign) -> dict[str, Any]:
    kind = kind_of(campaign)
    ready = campaign.tasks.filter(state=Task.State.READY)
    in_line = ready.open().filter(split=Split.TRAIN).order_by("position")
    chosen = list(in_line.values_list("item", flat=True)[:SAMPLES])
    if len(chosen) < SAMPLES:  # Seed labels leave no line.
        chosen = list(ready.order_by("item").values_list("item", flat=True)[:SAMPLES])
    items = kind.loaded(Item.objects.filter(pk__in=chosen, erased_at=None))
    cards = [
        {"item": kind.display(item, campaign.wiki, in_full=False)}
        for item in items.defer("features", "learned").order_by("pk")
    ]
    return {"kind": kind, "cards": cards}
