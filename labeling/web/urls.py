from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from labeling.web import (
    accounts,
    administration,
    campaigns,
    form_editor,
    frames,
    imports,
    labeling,
    learning,
    mentors,
    oauth,
    patterns,
    people,
    profile,
    quality,
    read_keys,
    recipes,
    reviews,
    setup,
    volunteers,
)

of_a_campaign = [
    # Volunteers'. The busiest come first.
    path("answer/", labeling.answer, name="answer"),
    path("label/", labeling.label, name="label"),
    path("label/<int:task_id>/", labeling.revisit, name="revisit"),
    path("back/", labeling.back, name="back"),
    path("frames/<int:item_id>/", frames.frame, name="frame"),
    path("", campaigns.campaign, name="campaign"),
    path("join/", campaigns.join, name="join-campaign"),
    path("practice/<int:step>/", volunteers.practice, name="practice"),
    path("history/", volunteers.history, name="history"),
    # Mentors'.
    path("newcomers/", mentors.mentors, name="mentors"),
    path("newcomers/<int:task_id>/", mentors.newcomer, name="newcomer"),
    path("reception/", mentors.reception, name="reception"),
    # Reviewers'.
    path("review/", reviews.review_queue, name="reviews"),
    path("review/<int:task_id>/", reviews.review, name="review"),
    path("quality/", quality.dashboard, name="quality"),
    path("likely-damage/", quality.suspects, name="suspects"),
    path("downloads/<name>", quality.download, name="download"),
    # Admins'.
    path("setup/", setup.resume, name="setup"),
    path("setup/source/", setup.source, name="setup-source"),
    path("setup/preview/", setup.preview, name="setup-preview"),
    path("people/", people.members, name="people"),
    path("read-keys/", read_keys.read_keys, name="read-keys"),
    path("form/", form_editor.edit_form, name="campaign-form"),
    path("pool/", imports.pool, name="pool"),
    path("jobs/<int:job_id>/cancel/", imports.cancel, name="cancel"),
    path("model/", recipes.recipes, name="recipes"),
    path("strategies/", learning.strategies, name="strategies"),
    path("strategies/adopt/", learning.adopt, name="adopt"),
    path("words/", learning.words, name="words"),
    path("patterns/", patterns.patterns, name="patterns"),
    path("settings/", administration.settings, name="campaign-settings"),
    path("log/", administration.log, name="log"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(of_a_campaign)),
    path("campaigns/new/", setup.new_campaign, name="new-campaign"),
    path("", campaigns.home, name="home"),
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
]
