"""What a round sums up for a large campaign's pages."""

from labeling.campaigns.counts import count_days, count_sources, count_verdicts
from labeling.campaigns.summaries import keep
from labeling.community.activity import habits
from labeling.models import Campaign, Kind
from labeling.newcomers.reception import count_tones


def keep_summaries(campaign: Campaign) -> None:
    keep(campaign, campaign.labels.all(), count_verdicts, count_sources, count_days, habits)
    if campaign.kind == Kind.MESSAGE:
        keep(campaign, campaign.predictions.all(), count_tones)
