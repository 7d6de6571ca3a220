from django.urls import path

from labeling.web.read_keys import read_keys

urlpatterns = [path("campaigns/<int:campaign_id>/read-keys/", read_keys, name="read-keys")]
