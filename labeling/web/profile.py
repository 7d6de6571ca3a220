"""A person's own account page."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from labeling.community import identities
from labeling.community.accounts import replace_api_token
from labeling.errors import Refusal
from labeling.models import User
from labeling.web.account_forms import NameForm, PasswordForm
from labeling.web.accounts import CAME_BY_LINK


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    action = request.POST.get("action")
    is_local = user.central_id is None
    # A copy, so that a refused name does not show in the masthead.
    name = NameForm(
        request.POST if is_local and action == "name" else None,
        instance=User.objects.get(pk=user.pk),
    )
    password = PasswordForm(
        user,
        request.POST if is_local and action == "password" else None,
        came_by_link=CAME_BY_LINK in request.session,
    )
    if name.is_valid():
        name.save()
        return _done(request, _("Your name is saved."))
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        request.session.pop(CAME_BY_LINK, None)
        return _done(request, _("Your password is saved."))
    if action == "revoke":
        user.api_tokens.all().delete()
        return _done(request, _("Your API token no longer works."))
    context = {
        "is_local": is_local,
        "name_form": name,
        "password_form": password,
        "secret": replace_api_token(user) if action == "token" else None,
        "token": user.api_tokens.first(),
    }
    return render(request, "accounts/account.html", context)


@require_safe
@never_cache
@login_required
def data(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        identities.personal_data(cast(User, request.user)),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="winnow-my-data.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def leave(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/leave.html")
    try:
        identities.leave(cast(User, request.user))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("account")
    logout(request)
    messages.success(request, _("You have left. Thank you for your labels."))
    return redirect("sign-in")


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("account")
