"""An admin's page of what is in the pool, and what is on its way."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from labeling.campaigns.populations import describe_population
from labeling.imports import requests
from labeling.models import Job, Membership, Role, Task
from labeling.web.access import Request, requires
from labeling.web.source_forms import SourceForm

SHOWN = 20


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def pool(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    form = SourceForm.of(request, campaign)
    if form.is_valid():
        form.add_to_pool(member.user)
        return redirect("pool", campaign.pk)
    jobs = list(campaign.jobs.order_by("-pk")[:SHOWN])
    context = {
        "campaign": campaign,
        "form": form,
        "jobs": [job for job in jobs if job.status != Job.Status.FINISHED][:5],
        "is_busy": any(job.status == Job.Status.ACTIVE for job in jobs),
        "imports": campaign.imports.order_by("-pk")[:SHOWN],
        "population": describe_population(campaign),
        "waiting": campaign.tasks.filter(state=Task.State.WAITING).count(),
        "withdrawn": campaign.tasks.filter(state=Task.State.WITHDRAWN).count(),
    }
    return render(request, "campaigns/pool.html", context)


@require_POST
@requires(Role.ADMIN)
def cancel(request: Request, member: Membership, job_id: int) -> HttpResponse:
    requests.cancel(get_object_or_404(member.campaign.jobs, pk=job_id), by=member.user)
    return redirect("pool", member.campaign_id)
