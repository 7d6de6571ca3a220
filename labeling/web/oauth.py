"""Signing in with a wiki account. OAuth's libraries are large, and load on first use."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET


def is_on() -> bool:
    return bool(settings.OAUTH_CLIENT_ID)


@require_GET
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    """A link leads here, not a form: `form-action` would stop the wiki's chain of redirects."""
    if not is_on():
        raise Http404
    from labeling.web.oauth_provider import send_to_wiki

    wanted = request.GET.get("next", "")
    is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return send_to_wiki(request, wanted if is_local else "/")


@require_GET
@never_cache
def callback(request: HttpRequest) -> HttpResponse:
    if not is_on():
        raise Http404
    from labeling.web.oauth_provider import receive_from_wiki

    return receive_from_wiki(request)
