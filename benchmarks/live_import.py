"""Requests that a default live import spends.

The wiki is a loopback stand-in with English Wikipedia's pace, five million edits in 30 days.
"""

from datetime import UTC, datetime, timedelta

from django.test import override_settings

from benchmarks import markdown
from benchmarks.site import migrate
from labeling.campaigns.setup import create_campaign
from labeling.imports import live
from labeling.sources.sampling import PoolRules
from labeling.support.progress import silent
from tests.live.fake_wiki import START, FakeWiki
from tests.live.servers import serving

POLITE_REQUESTS_A_MINUTE = 200


@override_settings(REQUESTS_PER_MINUTE=1_000_000)
def tables() -> str:
    migrate()
    wiki = FakeWiki(5_184_000, seconds_apart=0.5)
    campaign = create_campaign(wiki="bigwiki", name="Requests")
    since = datetime.fromtimestamp(START, UTC)
    rules = PoolRules(since=since, until=since + timedelta(days=30))
    rows = []
    with serving(wiki) as campaign.wiki.api_url:
        for name, step in [("The first", live.preview_wiki), ("All", live.import_wiki)]:
            step(campaign, rules, silent)
            spent = len(wiki.requests)
            minutes = f"{spent / POLITE_REQUESTS_A_MINUTE:.1f}"
            rows.append([f"{name} {campaign.tasks.count():,} tasks", spent, minutes])
    pace = f"Minutes, at {POLITE_REQUESTS_A_MINUTE} requests a minute"
    return markdown.table(["From a live wiki", "Requests", pace], rows)


if __name__ == "__main__":
    print(tables())
