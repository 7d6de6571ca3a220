"""What a proxy or a monitor meets: the probes, the scheme, and the answer during an outage."""

import sys
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache

from labeling.operations.health import readiness
from labeling.support.database import OUTAGES

Handler = Callable[[HttpRequest], HttpResponse]


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    report = readiness()
    status = HTTPStatus.OK if report["ready"] else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse(report, status=status)


PROBES = {"/health": health, "/ready": ready}


def middleware(get_response: Handler) -> Handler:
    """Comes first, since a probe may name any host and knows nothing of HTTPS."""

    def respond(request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path_info.removesuffix("/")):
            return probe(request)
        if settings.SECURE_SSL_REDIRECT:
            # Behind a proxy that does not tell the scheme, a redirect would never end.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return respond


def server_error(request: HttpRequest) -> HttpResponse:
    if not isinstance(sys.exception(), OUTAGES):
        return defaults.server_error(request)
    response: HttpResponse
    if request.path_info.startswith(("/api/", "/v3/")):
        message = _("Back in a moment")
        error = {"code": "service unavailable", "message": message}  # As ORES's clients expect.
        response = JsonResponse(
            {"detail": message} if request.path_info.startswith("/api/") else {"error": error},
            headers={"Access-Control-Allow-Origin": "*"},
        )
    else:
        response = HttpResponse(render_to_string("503.html"))  # A request would bring queries.
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = "5"
    return response
