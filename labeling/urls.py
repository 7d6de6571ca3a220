from django.urls import include, path

from labeling.api.scores import ScoresView
from labeling.web import front

handler500 = front.server_error
urlpatterns = [
    path("", include("labeling.web.urls")),
    path("api/", include("labeling.api.urls")),
    path("v3/scores/", ScoresView.as_view(), name="scored-wikis"),
    path("v3/scores/<wiki>/", ScoresView.as_view(), name="scores"),
    path("v3/scores/<wiki>/<int:rev_id>/", ScoresView.as_view(), name="revision-scores"),
    path("v3/scores/<wiki>/<int:rev_id>/<model>/", ScoresView.as_view(), name="model-score"),
    path("", include("labeling.wikilabels.urls")),
]
