"""The exchange with the wiki that signs people in. allauth speaks OAuth, and stores nothing."""

import re
from importlib.metadata import version
from typing import Any, NoReturn
from urllib.parse import quote, urlencode

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.mediawiki.provider import MediaWikiProvider
from allauth.socialaccount.providers.mediawiki.views import MediaWikiOAuth2Adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from labeling.community.identities import wiki_user

DESTINATION = "after_oauth"  # In the session.


class Endpoints(MediaWikiOAuth2Adapter):  # type: ignore[misc]
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.authorize_url = f"{settings.OAUTH_URL}/oauth2/authorize"
        self.access_token_url = f"{settings.OAUTH_URL}/oauth2/access_token"
        self.profile_url = f"{settings.OAUTH_URL}/oauth2/resource/profile"
        contact = quote(settings.CONTACT or settings.WINNOW_URL or "local", safe=" @:/;,+%")
        library = f"django-allauth/{version('django-allauth')}"
        self.headers = {"User-Agent": f"Winnow/{version('wiki-winnow')} ({contact}) {library}"}

    def get_provider(self) -> "Provider":
        app = SocialApp(
            provider=Provider.id, client_id=settings.OAUTH_CLIENT_ID, secret=settings.OAUTH_SECRET
        )
        return Provider(self.request, app=app)

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        path = reverse("oauth-callback")
        return (
            settings.WINNOW_URL + path if settings.WINNOW_URL else request.build_absolute_uri(path)
        )


class Provider(MediaWikiProvider):  # type: ignore[misc]
    oauth2_adapter_class = Endpoints
    pkce_enabled_default = True

    def sociallogin_from_response(self, request: HttpRequest, response: Any) -> NoReturn:
        """Ends allauth's part: it would ignore blocks, mangle names and keep email addresses."""
        profile = response if isinstance(response, dict) else {}
        if profile.get("blocked"):
            _turn_away(request, _("You cannot sign in while your wiki account is blocked."))
        central_id, name = str(profile.get("sub")), profile.get("username")
        if central_id == "0":
            _turn_away(
                request, _("Your wiki account is not a global account, so it cannot sign in.")
            )
        is_named = isinstance(name, str) and re.fullmatch(r"[^\x00-\x1f]{1,255}", name)
        if not (is_named and re.fullmatch(r"[1-9][0-9]{0,17}", central_id)):
            raise OAuth2Error("The profile names nobody.")
        destination = request.session.pop(DESTINATION, "/")
        login(request, wiki_user(int(central_id), str(name)))
        raise ImmediateHttpResponse(HttpResponseRedirect(destination))


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> NoReturn:
        _turn_away(request, _("The wiki did not sign you in. Please try again."))


def send_to_wiki(request: HttpRequest, destination: str) -> HttpResponse:
    request.session[DESTINATION] = destination
    response: HttpResponse = Endpoints(request).get_provider().redirect(request, "login")
    return response


def receive_from_wiki(request: HttpRequest) -> HttpResponse:
    response: HttpResponse = OAuth2CallbackView.adapter_view(Endpoints)(request)
    return response


def _turn_away(request: HttpRequest, message: str) -> NoReturn:
    messages.error(request, message)
    query = urlencode({"next": request.session.pop(DESTINATION, "/")})
    raise ImmediateHttpResponse(HttpResponseRedirect(f"{reverse('sign-in')}?{query}"))
