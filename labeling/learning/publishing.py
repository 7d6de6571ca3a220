"""A campaign's model as a download, with its model card and datasheet."""

import json
from io import BytesIO
from zipfile import ZipFile

from django.template.loader import render_to_string

from labeling.campaigns.counts import count_results, count_sources
from labeling.campaigns.populations import describe_measured, describe_population
from labeling.campaigns.summaries import summary
from labeling.models import Campaign, Kind, RoundModel


def model_card(campaign: Campaign) -> str:
    report = campaign.report
    measured = report.questions if report else {}
    targets = campaign.form.questionnaire.targets
    context = {
        "campaign": campaign,
        "noun": _noun(campaign),
        "report": report,
        "questions": [(each, measured[each.name]) for each in targets if each.name in measured],
        "population": describe_measured(campaign, report.population) if report else [],
    }
    return render_to_string("cards/model.md", context)


def datasheet(campaign: Campaign) -> str:
    context = {
        "campaign": campaign,
        "noun": _noun(campaign),
        "population": describe_population(campaign),
        "imports": campaign.imports.order_by("pk"),
        "results": count_results(campaign),
        "sources": summary(campaign, count_sources),
    }
    return render_to_string("cards/datasheet.md", context)


def _noun(campaign: Campaign) -> str:
    return "item" if campaign.kind == Kind.SESSION else campaign.kind


def model_archive(campaign: Campaign) -> bytes | None:
    """What `learner.published.Published.load` opens."""
    stored = RoundModel.objects.filter(round__campaign=campaign).select_related("prior").last()
    if stored is None:
        return None
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        manifest = {
            "version": stored.version,
            "families": stored.families,
            "wiki": campaign.wiki.name,
            "kind": campaign.kind,
        }
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("models.skops", bytes(stored.archive))
        if stored.prior:
            archive.writestr("prior.skops", bytes(stored.prior.archive))
        archive.writestr("model-card.md", model_card(campaign))
        archive.writestr("datasheet.md", datasheet(campaign))
    return content.getvalue()
