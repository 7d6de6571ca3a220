from django.urls import include, path

from labeling.api.scores import ScoresView
from labeling.web import (
    campaigns,
    front,
    imports,
    labeling,
    learning,
    people,
    quality,
    recipes,
    reviews,
    volunteers,
)

handler500 = front.server_error

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/<int:campaign_id>/", campaigns.campaign, name="campaign"),
    path("campaigns/<int:campaign_id>/label/", labeling.label, name="label"),
    path("campaigns/<int:campaign_id>/label/<int:task_id>/", labeling.revisit, name="revisit"),
    path("campaigns/<int:campaign_id>/back/", labeling.back, name="back"),
    path("campaigns/<int:campaign_id>/answer/", labeling.answer, name="answer"),
    path("campaigns/<int:campaign_id>/strategies/", learning.strategies, name="strategies"),
    path("campaigns/<int:campaign_id>/strategies/adopt/", learning.adopt, name="adopt"),
    path("campaigns/<int:campaign_id>/words/", learning.words, name="words"),
    path("campaigns/<int:campaign_id>/pool/", imports.pool, name="pool"),
    path("campaigns/<int:campaign_id>/jobs/<int:job_id>/cancel/", imports.cancel, name="cancel"),
    path("campaigns/<int:campaign_id>/quality/", quality.dashboard, name="quality"),
    path("campaigns/<int:campaign_id>/likely-damage/", quality.suspects, name="suspects"),
    path("campaigns/<int:campaign_id>/downloads/<name>", quality.download, name="download"),
    path("campaigns/<int:campaign_id>/model/", recipes.recipes, name="recipes"),
    path("v3/scores/", ScoresView.as_view(), name="scored-wikis"),
    path("v3/scores/<wiki>/", ScoresView.as_view(), name="scores"),
    path("v3/scores/<wiki>/<int:rev_id>/", ScoresView.as_view(), name="revision-scores"),
    path("v3/scores/<wiki>/<int:rev_id>/<model>/", ScoresView.as_view(), name="model-score"),
    path("campaigns/<int:campaign_id>/people/", people.members, name="people"),
    path("campaigns/<int:campaign_id>/review/", reviews.review_queue, name="reviews"),
    path("campaigns/<int:campaign_id>/review/<int:task_id>/", reviews.review, name="review"),
    path("campaigns/<int:campaign_id>/practice/<int:step>/", volunteers.practice, name="practice"),
    path("campaigns/<int:campaign_id>/history/", volunteers.history, name="history"),
    path("", include("labeling.web.account_urls")),
    path("", include("labeling.web.setup_urls")),
    path("", include("labeling.web.form_urls")),
    path("", include("labeling.web.frame_urls")),
    path("", include("labeling.web.mentor_urls")),
    path("", include("labeling.web.message_urls")),
    path("", include("labeling.web.read_key_urls")),
    path("api/", include("labeling.api.urls")),
    path("", include("labeling.wikilabels.urls")),
]
