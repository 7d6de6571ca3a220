"""Turning away a request that is too large, too frequent or malformed, before its body is read."""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from itertools import chain
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from labeling.community.accounts import find_membership
from labeling.models import Role, User
from labeling.models.campaigns import BeingEmptied
from labeling.sources.files.values import MAX_INTEGER
from labeling.support import limits
from labeling.support.characters import UNSTORABLE
from labeling.web import media_types
from labeling.web.access import View
from labeling.wikilabels import replies

PACKAGING = 1 << 20  # The form around an uploaded file.


class TurnedAway(Exception):
    def __init__(self, status: HTTPStatus, message: str, wait: int = 0) -> None:
        self.status, self.message, self.wait = status, message, wait


class LimitsMiddleware:
    """It must come before `CsrfViewMiddleware`, which spools a whole upload to find its token."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: View, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        route = limits.route_of(request)
        is_page = not getattr(view, "csrf_exempt", False)
        try:
            _check_charset(request)
            # Only the API's own views know whose a token is, so they count for themselves.
            if not hasattr(view, "cls"):
                _check_rate(request)
            _check_path(kwargs)
            _check_size(request, route, kwargs, is_page)
            _check_text(request.GET)
            if is_page:
                _check_form(request, route)
        except TurnedAway as refusal:
            return _reply(request, refusal, is_page)
        return None


def _is_storable(value: object) -> bool:
    if isinstance(value, int):
        return value <= MAX_INTEGER
    return not (isinstance(value, str) and UNSTORABLE.search(value))


def _check_path(path: dict[str, Any]) -> None:
    if not all(map(_is_storable, path.values())):
        raise TurnedAway(HTTPStatus.NOT_FOUND, _("Nothing here"))


def _check_charset(request: HttpRequest) -> None:
    if media_types.is_unreadable(request):
        raise TurnedAway(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, _("Send text as UTF-8."))


def _check_rate(request: HttpRequest) -> None:
    person = _person(request)
    if wait := limits.seconds_to_wait(request, person.pk if person else None):
        message = _("Too many requests. Try again in a moment.")
        raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, message, wait)


def _check_size(request: HttpRequest, route: str, path: dict[str, Any], is_page: bool) -> None:
    length = request.META.get("CONTENT_LENGTH") or "0"
    # Django reads no more than the stated length, so it would take a chunked body for an empty one.
    is_chunked = length == "0" and "HTTP_TRANSFER_ENCODING" in request.META
    if is_chunked or not str(length).isdecimal():
        raise TurnedAway(HTTPStatus.LENGTH_REQUIRED, _("Send a Content-Length."))
    if (size := float(length)) <= limits.MAX_BODY_BYTES:
        return
    if upload := limits.UPLOAD_SIZES.get(route):
        if size > upload + PACKAGING:
            message = _("At most %d MB can be uploaded. Compress it.") % (upload >> 20)
            raise TurnedAway(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        if not _may_upload(request, path["campaign_id"], is_page):
            raise TurnedAway(HTTPStatus.FORBIDDEN, _("Only an admin may upload a file."))
    elif size > (limit := limits.MAX_EDIT_BYTES if route == "scores" else limits.MAX_BODY_BYTES):
        message = _("A request may take at most %d MB.") % (limit >> 20)
        raise TurnedAway(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def _may_upload(request: HttpRequest, campaign_id: int, is_page: bool) -> bool:
    if not (person := _person(request)):
        return not is_page  # The API checks a token, and its role, before it reads the body.
    try:
        member = find_membership(person, campaign_id)
    except BeingEmptied as refusal:
        raise TurnedAway(HTTPStatus.CONFLICT, str(refusal)) from refusal
    return member is not None and member.holds(Role.ADMIN)


def _check_form(request: HttpRequest, route: str) -> None:
    try:
        fields = request.POST
    except TypeError as error:  # From a part's header. Django answers 400 to its other faults.
        raise BadRequest from error
    # The outbox resends an answer until the view itself has accepted or refused it.
    if route != "answer":
        _check_text(fields)


def _check_text(fields: QueryDict) -> None:
    texts: Iterable[str] = chain(fields, *(values for _name, values in fields.lists()))
    if not all(map(_is_storable, texts)):
        message = _("This text holds a character that cannot be stored")
        raise TurnedAway(HTTPStatus.BAD_REQUEST, f"{message}.")


def _person(request: HttpRequest) -> User | None:
    """The view gets the same user, with no second query."""
    user = get_user(request) if settings.SESSION_COOKIE_NAME in request.COOKIES else None
    return user if isinstance(user, User) else None


def _reply(request: HttpRequest, refusal: TurnedAway, is_page: bool) -> HttpResponse:
    response: HttpResponse
    if is_page:
        response = render(request, "refused.html", {"why": refusal.message}, status=refusal.status)
    else:
        if request.path_info.startswith("/api/"):
            response = JsonResponse({"detail": refusal.message}, status=refusal.status)
        else:
            response = replies.error(refusal.status, refusal.message)
        response["Access-Control-Allow-Origin"] = "*"
    if refusal.wait:
        response["Retry-After"] = refusal.wait
    return response
