"""A campaign's label budget and quality target, either of which completes it."""

import re

from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.models import Campaign
from labeling.quality.reports import Report

TARGET = re.compile(r"(?:(.+)\.)?(roc_auc|pr_auc) *>= *(0?\.\d+)")


def parse_target(campaign: Campaign) -> tuple[str, str, float]:
    """The question, the figure, and the least that it may be."""
    names = [target.name for target in campaign.form.questionnaire.targets]
    if not names:
        raise Refusal(_("This form has no question that a model can learn."))
    parts = TARGET.fullmatch(campaign.quality_target.strip())
    if not parts or (parts[1] and parts[1] not in names):
        raise Refusal(
            _("A quality target looks like “roc_auc >= 0.92” or “%s.pr_auc >= 0.6”.") % names[0]
        )
    return parts[1] or names[0], parts[2], float(parts[3])


def complete_if_reached(campaign: Campaign, report: Report) -> None:
    """Only once the whole interval is at or above the target."""
    if campaign.quality_target:
        question, figure, least = parse_target(campaign)
        quality = report.questions[question].quality
        if quality and getattr(quality.areas, figure).low >= least:
            complete(campaign)


def complete(campaign: Campaign) -> None:
    still_open = Campaign.objects.filter(pk=campaign.pk, status=Campaign.Status.OPEN)
    if still_open.update(status=Campaign.Status.COMPLETE):
        campaign.status = Campaign.Status.COMPLETE
