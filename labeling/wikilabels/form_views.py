"""Wiki Labels' routes for forms: the built-in ones, and those of readable campaigns."""

import re

from django.http import Http404, HttpRequest, HttpResponse

from labeling.forms.built_in import built_in_form, built_in_names
from labeling.forms.questions import Questionnaire
from labeling.wikilabels import access
from labeling.wikilabels.form_writing import as_wikilabels
from labeling.wikilabels.replies import read_route, reply

INFO = (
    "Read a form at /forms/{name}/. Where several share a name, "
    "?campaign={id} gives that campaign's own."
)


@read_route
def list_forms(request: HttpRequest) -> HttpResponse:
    names = {*built_in_names(), *access.published().values_list("form__name", flat=True)}
    return reply({"info": INFO, "forms": sorted(names)})


@read_route
def show_form(request: HttpRequest, name: str) -> HttpResponse:
    questionnaire = _find(name, request.GET.get("campaign", ""), request.GET.get("key", ""))
    if questionnaire is None:
        raise Http404(f"form={name}")
    return reply({"form": as_wikilabels(name, questionnaire)})


def _find(name: str, campaign_id: str, key: str) -> Questionnaire | None:
    if not campaign_id and (built_in := built_in_form(name)):
        return built_in
    if "\0" in name or not re.fullmatch(r"[0-9]{0,18}", campaign_id):
        return None
    asking = access.readable(key).filter(form__name=name).select_related("form").order_by("pk")
    campaign = (asking.filter(pk=int(campaign_id)) if campaign_id else asking).first()
    return campaign.form.questionnaire if campaign else None
