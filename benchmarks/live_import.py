"""Requests that a default live import spends: python -m benchmarks.live_import

The wiki is a loopback stand-in with English Wikipedia's pace, five million edits in 30 days.
"""

import os
from datetime import UTC, datetime, timedelta

os.environ["WINNOW_REQUESTS_PER_MINUTE"] = "1000000"

from benchmarks.site import migrate

# isort: split

from labeling.campaigns.setup import create_campaign
from labeling.imports import live
from labeling.sources.sampling import PoolRules
from labeling.support.progress import silent
from tests.live.fake_wiki import START, FakeWiki
from tests.live.servers import serving

if __name__ == "__main__":
    migrate()
    wiki = FakeWiki(5_184_000, seconds_apart=0.5)
    campaign = create_campaign(wiki="bigwiki", name="Requests")
    since = datetime.fromtimestamp(START, UTC)
    rules = PoolRules(since=since, until=since + timedelta(days=30))
    with serving(wiki) as campaign.wiki.api_url:
        for step in (live.preview_wiki, live.import_wiki):
            step(campaign, rules, silent)
            spent = len(wiki.requests)
            print(f"{campaign.tasks.count():,} tasks: {spent} requests, {spent / 197:.1f} minutes")
