"""A newcomer campaign from a real dump, through retraining to export."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from labeling.imports.newcomers import import_dumps
from labeling.learning.rounds import run_round_now
from labeling.models import Newcomer
from labeling.sources.sampling import PoolRules
from tests.browsing import answer, saved, shown
from tests.site.test_newcomers import newcomer_campaign
from tests.volunteers import exported

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_key_judges_a_newcomer_blind(corpus, open_page, join):
    campaign = newcomer_campaign(wiki="chwiki")
    dump = corpus / "dumps/chwiki-latest-pages-meta-history.xml.xz"
    import_dumps(campaign, [dump], PoolRules(size=60, history_size=600))
    assert run_round_now(campaign).strategy == "prior"

    page, given = open_page(join(campaign)), {}
    assert Axe().run(page).violations_count == 0
    for _ in range(24):
        newcomer = Newcomer.objects.get(item__tasks=shown(page))
        card = page.locator(".card:visible")
        assert card.locator(".part").count() == newcomer.edit_count == len(newcomer.scores)
        assert f":{newcomer.item.text.author}" not in card.inner_html()
        given[newcomer.user_id] = not newcomer.reverted_count
        answer(page, "1" if given[newcomer.user_id] else "2")
        saved(page)

    retrained = run_round_now(campaign)
    rows = exported(campaign)
    assert {row["user_id"]: row["goodfaith"] for row in rows} == given
    assert retrained.tasks_trained_on == sum(row["split"] == "train" for row in rows)
    assert retrained.strategy == campaign.strategy
    assert all(row["id"] == row["user_id"] and "user" not in row for row in rows)
