"""JSON replies and errors in Wiki Labels' shapes."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt

JSON = "application/json"

View = Callable[..., HttpResponseBase]


def reply(document: dict[str, Any], status: int = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(document), content_type=JSON, status=status)


def error(status: HTTPStatus, message: str) -> HttpResponse:
    return reply({"error": {"code": status.phrase.lower(), "message": message}}, status)


def read_route(view: View) -> View:
    """For programs, with no sign-in. Writes, JSONP and `Http404` get Wiki Labels' errors."""

    @csrf_exempt  # Nothing is written, and a client that tries should learn why.
    @wraps(view)
    def route(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = _answer(view, request, arguments)
        if "key" in request.GET:
            add_never_cache_headers(response)
            response["Referrer-Policy"] = "no-referrer"
        else:
            response["Access-Control-Allow-Origin"] = "*"
        return response

    return route


def _answer(view: View, request: HttpRequest, arguments: dict[str, Any]) -> HttpResponseBase:
    if request.method not in {"GET", "HEAD"}:
        message = "These routes only read. To write, use the API that /api/ describes."
        return error(HTTPStatus.NOT_IMPLEMENTED, message)
    if "callback" in request.GET:
        message = "JSONP is not served. Leave out 'callback': public data is open to CORS."
        return error(HTTPStatus.BAD_REQUEST, message)
    try:
        return view(request, **arguments)
    except Http404 as missing:
        return error(HTTPStatus.NOT_FOUND, str(missing))
