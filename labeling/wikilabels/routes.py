"""Wiki Labels' read routes, and what its other routes say of their replacements."""

from http import HTTPStatus

from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    StreamingHttpResponse,
)

from labeling.models import Campaign
from labeling.support.database import snapshot
from labeling.wikilabels import access, listing
from labeling.wikilabels.replies import JSON, error, read_route, reply

INFO = "Wikis with an open, published campaign. Go on to /campaigns/<wiki>/<campaign_id>/?tasks"
NO_WORKSETS = "Worksets are gone. Ask /api/campaigns/<campaign_id>/tasks/next/ for work."
NO_USERS = "User routes are gone. See /api/campaigns/<campaign_id>/members/, or /account/."
NO_AUTH = "People sign in at /sign-in/. Programs send a token from /account/ to /api/."


@read_route
def wikis(request: HttpRequest) -> HttpResponse:
    active = access.published().filter(status=Campaign.Status.OPEN)
    names = active.values_list("wiki__name", flat=True).distinct()
    return reply({"info": INFO, "wikis": sorted(names)})


@read_route
def campaigns(request: HttpRequest, wiki: str) -> HttpResponse:
    found = access.published().filter(wiki__name=wiki).select_related("wiki", "form").order_by("pk")
    if "all" not in request.GET:
        found = found.filter(status=Campaign.Status.OPEN)
    with_stats = request.GET.get("campaigns") == "stats"
    with snapshot():
        described = [listing.describe(each, with_stats=with_stats) for each in found]
    return reply({"wiki": wiki, "campaigns": described})


@read_route
def campaign(request: HttpRequest, wiki: str, campaign_id: int) -> HttpResponseBase:
    if "worksets" in request.GET:
        return error(HTTPStatus.NOT_IMPLEMENTED, NO_WORKSETS)
    readable = access.readable(request.GET.get("key", "")).select_related("wiki", "form")
    with_stats = request.GET.get("campaign") == "stats"
    with snapshot():
        if not (found := readable.filter(wiki__name=wiki, pk=campaign_id).first()):
            raise Http404(f"campaign_id={campaign_id}")
        if "tasks" not in request.GET:
            return reply({"campaign": listing.describe(found, with_stats=with_stats)})
    document = listing.task_document(
        campaign_id, with_stats=with_stats, with_answers="answers" in request.GET
    )
    return StreamingHttpResponse(document, content_type=JSON)


@read_route
def add_slash(request: HttpRequest, **_arguments: object) -> HttpResponse:
    """Django's own redirect would let a cache keep the read key."""
    return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))


@read_route
def replaced(request: HttpRequest, by: str, **_arguments: object) -> HttpResponse:
    return error(HTTPStatus.NOT_IMPLEMENTED, by)
