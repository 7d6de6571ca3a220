"""Wiki Labels' routes for forms: the built-in ones, and those of published campaigns."""

import re

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from labeling.built_in_forms import built_in_form, built_in_names
from labeling.models import Form
from labeling.questions import Questionnaire
from labeling.wikilabels.forms import as_wikilabels
from labeling.wikilabels.replies import read_route, reply

INFO = (
    "Read a form at /forms/{name}/. Where several share a name, "
    "?campaign={id} gives that campaign's own."
)


@read_route
def list_forms(request: HttpRequest) -> HttpResponse:
    names = {*built_in_names(), *_published().values_list("name", flat=True)}
    return reply({"info": INFO, "forms": sorted(names)})


@read_route
def show_form(request: HttpRequest, name: str) -> HttpResponse:
    questionnaire = _find(name, request.GET.get("campaign", ""))
    if questionnaire is None:
        raise Http404(f"form={name}")
    return reply({"form": as_wikilabels(name, questionnaire)})


def _find(name: str, campaign_id: str) -> Questionnaire | None:
    if not campaign_id and (built_in := built_in_form(name)):
        return built_in
    if "\0" in name or not re.fullmatch(r"[0-9]{0,18}", campaign_id):
        return None
    forms = _published().filter(name=name).order_by("pk")
    form = (forms.filter(campaign=int(campaign_id)) if campaign_id else forms).first()
    return form.questionnaire if form else None


def _published() -> QuerySet[Form]:
    return Form.objects.filter(campaign__is_published=True)
