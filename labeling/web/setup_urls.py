from django.urls import path

from labeling.web import administration, setup

urlpatterns = [
    path("campaigns/new/", setup.new_campaign, name="new-campaign"),
    path("campaigns/<int:campaign_id>/setup/", setup.resume, name="setup"),
    path("campaigns/<int:campaign_id>/setup/source/", setup.source, name="setup-source"),
    path("campaigns/<int:campaign_id>/setup/preview/", setup.preview, name="setup-preview"),
    path(
        "campaigns/<int:campaign_id>/settings/", administration.settings, name="campaign-settings"
    ),
    path("campaigns/<int:campaign_id>/log/", administration.log, name="log"),
]
