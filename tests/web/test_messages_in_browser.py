"""A campaign on a real wiki's messages, from its dump to the export."""

import json
from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from labeling.campaigns.setup import create_campaign
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports.messages import import_dumps
from labeling.learning.rounds import run_round_now
from labeling.models import Role, Task
from tests.browsing import answer, saved, shown

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_message_campaign_runs_through_retraining_to_export(corpus, join, open_page):
    form = BUILT_IN_FORMS["message_tone"]
    campaign = create_campaign(wiki="chwiki", name="Tones", view="Message", questionnaire=form)
    report = import_dumps(campaign, [corpus / "dumps/chwiki-latest-pages-meta-history.xml.xz"])
    assert report.added == 314
    first = run_round_now(campaign)
    assert min(first.figures["tone.warning"][side] for side in ("yes", "no")) > 0

    page, given = open_page(join(campaign, role=Role.ADMIN)), {}
    for _ in range(12):
        expect(card := page.locator(".card:visible .talk")).not_to_be_empty()
        item, text = Task.objects.get(pk=shown(page)).item, card.inner_text()
        assert item.text.author not in text
        key, tone = ("1", "praise") if "thank" in text.lower() else ("3", "teaching")
        given[item.message.rev_id, item.message.part] = [tone]
        answer(page, key, "Enter")
    saved(page)
    assert Axe().run(page).violations_count == 0
    assert run_round_now(campaign).tasks_trained_on > first.tasks_trained_on

    page.goto(urljoin(page.url, reverse("patterns", args=[campaign.pk])))
    assert Axe().run(page).violations_count == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="Download JSONL").click()
    rows = [json.loads(line) for line in download.value.path().read_text().splitlines()]
    by_people = (row for row in rows if not row["auto_labeled"])
    assert {(x["rev_id"], x.get("message_part", 0)): x["tone"] for x in by_people} == given
