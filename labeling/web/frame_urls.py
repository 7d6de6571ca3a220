from django.urls import path

from labeling.web import frames

urlpatterns = [
    path("campaigns/<int:campaign_id>/frames/<int:item_id>/", frames.frame, name="frame"),
]
