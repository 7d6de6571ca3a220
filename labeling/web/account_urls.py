from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from labeling.web import accounts, campaigns, oauth, profile

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<slug:secret>/", accounts.sign_in_link, name="sign-in-link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:secret>/", accounts.invitation, name="invitation"),
    path("oauth/", oauth.start, name="oauth"),
    path("oauth/callback/", oauth.callback, name="oauth-callback"),
    path("account/", profile.account, name="account"),
    path("account/data.json", profile.data, name="account-data"),
    path("account/leave/", profile.leave, name="leave"),
    path("language/", require_POST(set_language), name="set-language"),
    path("campaigns/<int:campaign_id>/join/", campaigns.join, name="join-campaign"),
]
