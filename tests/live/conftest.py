from itertools import count

import pytest

from labeling.campaigns.setup import create_campaign


@pytest.fixture(autouse=True)
def _no_waiting(settings):
    settings.REQUESTS_PER_MINUTE = 1e6


@pytest.fixture
def new_campaign(db, mediawiki):
    numbers = count(1)

    def new_campaign(**options):
        campaign = create_campaign(wiki="localwiki", name=f"Live {next(numbers)}", **options)
        campaign.wiki.api_url = mediawiki.api
        campaign.wiki.save()
        return campaign

    return new_campaign
