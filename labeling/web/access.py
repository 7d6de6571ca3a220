from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.middleware import get_user
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from labeling.community.accounts import find_membership
from labeling.models import Membership, Role, User

View = Callable[..., HttpResponse]


class Request(HttpRequest):
    htmx: HtmxDetails
    member: Membership


def members_only(view: View) -> View:
    """Passes the view a membership in place of the campaign's id. Outsiders find no campaign."""

    @never_cache
    @wraps(view)
    def guarded(request: Request, campaign_id: int, **kwargs: Any) -> HttpResponse:
        user = get_user(request)  # `request.user` is a proxy, which is slow to look through.
        if not isinstance(user, User):
            if request.htmx:  # A redirect would hand the script a sign-in page, with status 200.
                return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
            labeling_page = reverse("label", args=[campaign_id])
            return redirect_to_login(request.path if request.method == "GET" else labeling_page)
        if member := find_membership(user, campaign_id):
            request.member = member
            return view(request, member, **kwargs)
        raise Http404

    return guarded


def requires(role: Role) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @members_only
        @wraps(view)
        def guarded(request: Request, member: Membership, **kwargs: Any) -> HttpResponse:
            if not member.holds(role):
                raise PermissionDenied
            return view(request, member, **kwargs)

        return guarded

    return guard
