"""The mentors' pages: newcomers to reach, and how they are received."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from labeling.kinds import KINDS
from labeling.models import Campaign, Kind, Membership, Role
from labeling.models.predictions import Basis
from labeling.newcomers import mentor_charts, mentoring
from labeling.newcomers.ranking import hidden_from, ranking
from labeling.newcomers.reception import NEWCOMER_EDITS, reception_in
from labeling.talk.tones import TONE_NAMES, unlearned_tones
from labeling.web.access import Request, requires

PAGE_SIZE = 25


@require_GET
@requires(Role.MENTOR)
def mentors(request: Request, member: Membership) -> HttpResponse:
    campaign, needs_help = _campaign_of(member, Kind.NEWCOMER), "needs_help" in request.GET
    page = Paginator(ranking(member, needs_help=needs_help), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    profiles = mentoring.profiles(member, list(page))
    context = {
        "campaign": campaign,
        "page": page,
        "profiles": profiles,
        "needs_help": needs_help,
        "outlines": _outlines(campaign),
    }
    return render(request, "mentors/ranking.html", context)


@require_GET
@requires(Role.MENTOR)
def newcomer(request: Request, member: Membership, task_id: int) -> HttpResponse:
    campaign = _campaign_of(member, Kind.NEWCOMER)
    profile = next(iter(mentoring.profiles(member, [task_id])), None)
    if profile is None or task_id in hidden_from(member):
        raise Http404
    context = {
        "campaign": campaign,
        "profile": profile,
        "outlines": _outlines(campaign),
        "edits": mentoring.edits_by(member, profile.newcomer),
        "received": mentoring.messages_to(member, profile.newcomer),
        "message_template": KINDS[Kind.MESSAGE].TEMPLATE,
    }
    return render(request, "mentors/newcomer.html", context)


@require_GET
@requires(Role.MENTOR)
def reception(request: Request, member: Membership) -> HttpResponse:
    campaign = _campaign_of(member, Kind.MESSAGE)
    found = reception_in(campaign)
    context = {
        "campaign": campaign,
        "reception": found,
        "trends": mentor_charts.trends(found),
        "bases": [(basis, found.overall.bases[basis]) for basis in Basis],
        "unlearned": unlearned_tones(campaign) if found.overall.bases[Basis.MODEL] else [],
        "tone_names": TONE_NAMES.values(),
        "newcomer_edits": NEWCOMER_EDITS,
        "few": mentor_charts.FEW_MESSAGES,
    }
    return render(request, "mentors/reception.html", context)


def _campaign_of(member: Membership, kind: Kind) -> Campaign:
    if member.campaign.kind != kind:
        raise Http404
    return member.campaign


def _outlines(campaign: Campaign) -> list[str]:
    betas = mentoring.betas_in(campaign)
    return mentor_charts.density_outlines(betas) if betas else []
