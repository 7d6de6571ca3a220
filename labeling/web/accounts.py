from http import HTTPStatus
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from labeling.community.accounts import accept_invitation, redeem_sign_in_link
from labeling.errors import Refusal
from labeling.models import Invitation, User
from labeling.web import oauth
from labeling.web.account_forms import JoinForm, SignInForm

CAME_BY_LINK = "came_by_link"  # In the session. It stands in for a forgotten password.


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_oauth=oauth.is_on(), **kwargs)


@require_GET
@never_cache
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    if link := redeem_sign_in_link(secret):
        login(request, link.user)
        request.session[CAME_BY_LINK] = True
        return redirect(link.destination)
    return _spent(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST spends the link, so a chat program's preview of it does no harm."""
    invitation = Invitation.objects.opened_by(secret).select_related("campaign__wiki").first()
    if invitation is None:
        return _spent(request)
    signed_in = request.user if isinstance(request.user, User) else None
    form = JoinForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and (signed_in or form.is_valid()):
        user = signed_in or form.save(commit=False)
        try:
            accept_invitation(invitation, user)
        except Refusal:
            return _spent(request)
        login(request, user)
        return redirect("label", invitation.campaign_id)
    context = {"campaign": invitation.campaign, "form": form, "has_oauth": oauth.is_on()}
    return render(request, "accounts/join.html", context)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=HTTPStatus.GONE)
