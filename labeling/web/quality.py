"""The pages on how good a campaign's model is, and what it finds."""

from http import HTTPStatus
from typing import Any

from django.db import connection
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from labeling.campaigns.counts import count_days, count_labels
from labeling.campaigns.populations import describe_measured
from labeling.campaigns.summaries import summary
from labeling.judging.reviews import held_items
from labeling.kinds import kind_of
from labeling.learning import publishing
from labeling.models import Item, Membership, Role
from labeling.quality import dashboard_charts
from labeling.quality.model_info import threshold_rows
from labeling.quality.reports import Cut, Quality
from labeling.web.access import Request, requires
from learner.thresholds import answer_query

USUAL_RECALL = 0.8


@require_GET
@requires(Role.REVIEWER)
def dashboard(request: Request, member: Membership) -> HttpResponse:
    campaign, report = member.campaign, member.campaign.report
    if request.htmx and request.GET.get("seen") == str(report.round if report else 0):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    questions = campaign.form.questionnaire.localised().targets
    asked = [each for each in questions if each.name == request.GET.get("question")]
    question = next(iter(asked or questions), None)
    context: dict[str, Any] = {
        "campaign": campaign,
        "report": report,
        "questions": questions,
        "question": question,
        "label_count": count_labels(campaign),
        "pace": dashboard_charts.labels_over_time(summary(campaign, count_days)),
    }
    if report and question and question.name in report.questions:
        found = context["found"] = report.questions[question.name]
        context["population"] = describe_measured(campaign, report.population)
        if report.insight and question == questions[0]:
            context["importance"] = sorted(
                report.insight.importance.items(), key=lambda pair: -pair[1]
            )
        if quality := found.quality:
            cut, context["problem"] = _chosen_cut(request, quality)
            context |= {
                "quality": quality,
                "cut": cut,
                "learning_curve": dashboard_charts.learning_curve(found.curve),
                "trade_off": dashboard_charts.trade_off(quality, cut),
                "calibration": dashboard_charts.calibration(quality),
            }
    return render(request, "quality/dashboard.html", context)


def _chosen_cut(request: Request, quality: Quality) -> tuple[Cut, str]:
    usual = next(
        cut
        for cut in reversed(quality.cuts)
        if cut.recall.value >= USUAL_RECALL or not cut.threshold
    )
    threshold = request.GET.get("threshold", "")
    if threshold.isdecimal():
        usual = quality.cut_at(min(int(threshold[:3]), 100) / 100)
    if not (query := request.GET.get("query", "").strip()):
        return usual, ""
    try:
        row = answer_query(query, threshold_rows(quality, "true"))
    except ValueError:
        return usual, _("A query looks like: maximum recall @ precision >= 0.9")
    return (
        (quality.cut_at(row["threshold"] or 0), "")
        if row
        else (usual, _("No threshold achieves that."))
    )


@require_GET
@requires(Role.REVIEWER)
def suspects(request: Request, member: Membership) -> HttpResponse:
    campaign, report, kind = member.campaign, member.campaign.report, kind_of(member.campaign)
    found = report.insight.suspects if report and report.insight else []
    shown = kind.loaded(Item.objects.filter(erased_at=None).exclude(pk__among=held_items(member)))
    items = shown.defer("features", "learned").in_bulk([suspect.item_id for suspect in found])
    cards = [
        {
            "suspect": each,
            "item": kind.display(item, campaign.wiki, in_full=False),
            "edit": item.edit,
        }
        for each in found
        if (item := items.get(each.item_id))
    ]
    return render(
        request, "quality/suspects.html", {"campaign": campaign, "kind": kind, "cards": cards}
    )


@require_GET
@requires(Role.REVIEWER)
def download(request: Request, member: Membership, name: str) -> HttpResponse:
    campaign = member.campaign
    makers = {
        "model.zip": (publishing.model_archive, "application/zip"),
        "model-card.md": (publishing.model_card, "text/markdown; charset=utf-8"),
        "datasheet.md": (publishing.datasheet, "text/markdown; charset=utf-8"),
    }
    if name not in makers or (content := makers[name][0](campaign)) is None:
        raise Http404
    filename = f"{slugify(campaign.wiki.name)}-campaign-{campaign.pk}-{name}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    if name.endswith(".zip"):  # Or the middleware would compress its megabytes again.
        headers["Content-Encoding"] = "identity"
        connection.close_at = 0  # After this request: its buffer grew to fit, and never shrinks.
    return HttpResponse(content, makers[name][1], headers=headers)
