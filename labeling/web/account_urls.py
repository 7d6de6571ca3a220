from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from labeling.web import accounts

urlpatterns = [
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-in/<slug:secret>/", accounts.sign_in_link, name="sign-in-link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:secret>/", accounts.invitation, name="invitation"),
]
