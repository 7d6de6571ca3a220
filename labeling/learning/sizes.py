"""The sizes beyond which a round no longer does everything itself."""

from labeling.models import Campaign

LARGE_POOL = 50_000
MANY_LABELS = 10_000
MOST_TRAINED_ON, MOST_IN_LARGE_POOL = 25_000, 5000  # Labels, for each question.


def has_large_pool(campaign: Campaign) -> bool:
    return campaign.tasks.all()[LARGE_POOL:].exists()


def has_many_labels(campaign: Campaign) -> bool:
    return campaign.labels.all()[MANY_LABELS:].exists()


def most_trained_on(campaign: Campaign) -> int:
    return MOST_IN_LARGE_POOL if has_large_pool(campaign) else MOST_TRAINED_ON


def is_large(campaign: Campaign) -> bool:
    return has_large_pool(campaign) or has_many_labels(campaign)
