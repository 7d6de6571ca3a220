from django.urls import path

from labeling.web.patterns import patterns

urlpatterns = [path("campaigns/<int:campaign_id>/patterns/", patterns, name="patterns")]
