"""These come after Winnow's own URLs, which have a word after /campaigns/<number>/."""

from django.urls import path, register_converter
from django.urls.converters import StringConverter

from labeling.wikilabels import form_views, old_links, routes


class WikiName(StringConverter):
    regex = r"[\w.-]+"


register_converter(WikiName, "dbname")

CAMPAIGN = "campaigns/<dbname:wiki>/<int:campaign_id>"
WORKSETS, USERS, AUTH = ({"by": by} for by in (routes.NO_WORKSETS, routes.NO_USERS, routes.NO_AUTH))

urlpatterns = [
    path("forms/", form_views.list_forms, name="wikilabels-forms"),
    path("forms/<str:name>/", form_views.show_form, name="wikilabels-form"),
    path("campaigns/", routes.wikis, name="wikilabels-wikis"),
    path("campaigns/<dbname:wiki>/", routes.campaigns, name="wikilabels-campaigns"),
    path(f"{CAMPAIGN}/", routes.campaign, name="wikilabels-campaign"),
    path(CAMPAIGN, routes.add_slash, name="wikilabels-slash"),
    path(f"{CAMPAIGN}/<path:rest>", routes.replaced, WORKSETS, name="wikilabels-workset"),
    path("users/", routes.replaced, USERS, name="wikilabels-users"),
    path("users/<path:rest>", routes.replaced, USERS, name="wikilabels-user"),
    path("auth/", routes.replaced, AUTH, name="wikilabels-auth"),
    path("auth/<path:rest>", routes.replaced, AUTH, name="wikilabels-auth-step"),
    path("ui/", old_links.campaign_list, name="old-ui"),
    path("ui/<dbname:wiki>/", old_links.campaign_list, name="old-wiki-ui"),
    path("stats/", old_links.campaign_list, name="old-stats"),
    path("stats/<dbname:wiki>/", old_links.campaign_list, name="old-wiki-stats"),
    path("stats/<dbname:wiki>/<int:campaign_id>/", old_links.statistics, name="old-campaign-stats"),
    path("form_builder/", old_links.form_builder, name="old-form-builder"),
    path("form_builder/<dbname:wiki>/", old_links.form_builder, name="old-wiki-form-builder"),
]
