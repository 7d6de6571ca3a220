"""What a round sums up for a large campaign's pages."""

from labeling.campaigns.counts import count_days, count_sources, count_verdicts
from labeling.campaigns.summaries import keep
from labeling.community.activity import habits
from labeling.models import Campaign, Kind, Prediction
from labeling.newcomers.ranking import in_need, in_order
from labeling.newcomers.reception import count_tones


def keep_summaries(campaign: Campaign) -> None:
    keep(campaign, campaign.labels.all(), count_verdicts, count_sources, count_days, habits)
    if campaign.kind == Kind.MESSAGE:
        keep(campaign, campaign.predictions.all(), count_tones)
    if campaign.kind == Kind.NEWCOMER:
        keep(campaign, campaign.predictions.all(), in_order)
    if campaign.kind in {Kind.MESSAGE, Kind.NEWCOMER}:
        predictions = Prediction.objects.filter(campaign__wiki=campaign.wiki_id)
        for newcomers in campaign.wiki.campaigns.filter(kind=Kind.NEWCOMER):
            keep(newcomers, predictions, in_need)
