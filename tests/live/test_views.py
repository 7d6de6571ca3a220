"""Pages and sessions, fetched from a real MediaWiki."""

import pytest

from labeling.imports.lists import import_tasks
from labeling.intake import intake_of
from labeling.judging.cards import displays
from labeling.kinds import page, session
from labeling.kinds.masking import STORED_MASK
from labeling.kinds.views import kind_of_view
from labeling.models import Item, ItemText, OriginalTask, Page
from labeling.sources.files import read_rows
from labeling.store import hiding
from labeling.store.features import stored_features
from labeling.support.progress import silent

ARTICLE = """'''Terns''' are [[seabird]]s. They dive for fish. They nest in colonies.

== Range ==
They live on every coast.

=== Migration ===
Some fly from pole to pole. That takes months.

== Talk ==
Agreed. [[User:Ada|Ada]] ([[User talk:Ada|talk]]) [https://example.org A source]
"""


@pytest.fixture
def listed(new_campaign, write_rows):
    def listed(view, *rows):
        campaign = new_campaign(view=view, kind=kind_of_view(view))
        path = write_rows(rows)
        import_tasks(campaign, [path])
        intake = intake_of(campaign)
        batch = [intake.read(row, campaign) for row in read_rows(path)]
        campaign.unstored = intake.measure(campaign, batch, stored_features(campaign))
        campaign.counts = intake.fetch_waiting(campaign, silent)
        return campaign

    return listed


def shown(campaign):
    task_ids = list(campaign.tasks.order_by("pk").values_list("pk", flat=True))
    return list(displays(campaign, task_ids, in_full=True).values())


def check_all(wiki):
    return hiding.check(wiki, hiding.due_for_checking(wiki))


def test_pages_are_rendered_masked_and_erased(mediawiki, listed, caplog):
    admin = mediawiki.admin
    libel, good = (admin.edit("Tern", text) for text in ("LIBEL", ARTICLE))
    later, _ = (admin.edit("Gull", text) for text in ("SECRET", "Gulls"))
    admin.hide(libel)
    rows = [{"rev_id": good}, {"rev_id": later, "quote": "SECRET"}]
    campaign = listed("PageAsOfRevision", *rows, {"rev_id": libel}, {"rev_id": 999})
    assert campaign.counts == {None: 2, "hidden": 1, "missing": 1}
    tern, gull = shown(campaign)
    assert (tern.title, gull.title) == ("Tern", "Gull")
    assert "<b>Terns</b>" in tern.html
    assert not any(word in tern.html for word in ("Ada", "example.org", "action=edit"))
    features = Item.objects.get(key=good).features
    assert campaign.unstored[0] == bytes(features)
    values = stored_features(campaign).named_values(features)
    counted = [values[name] for name in ("sections", "subsections", "external_links", "red_links")]
    assert counted == [2, 1, 1, 1]
    printable = listed("PrintablePageAsOfRevision", {"rev_id": good})
    assert (printable.counts, shown(printable)) == ({}, [tern])

    task = campaign.tasks.get(item__key=later)
    OriginalTask.objects.create(campaign=campaign, task=task, number=1, data=rows[1])
    admin.hide(later)
    assert check_all(campaign.wiki) == 1
    task.refresh_from_db()
    assert task.data == task.originals.get().data == {"rev_id": later}
    assert shown(campaign) == [tern]
    again = listed("RenderedHTML", {"rev_id": later, "html": "SECRET"})
    assert list(again.tasks.values_list("state", "data")) == [("withdrawn", {"rev_id": later})]
    assert ItemText.objects.count() == 1

    # Too long for an address, once encoded.
    wikitext = listed("ParsedWikitext", {"wikitext": "''Шу''" + "ш" * 3994 + "BEYOND"})
    assert f"<i>Шу</i>{'ш' * 3994}\n</p>" in shown(wikitext)[0].html
    hiding.erase(Item.objects.filter(tasks__campaign=wikitext))
    assert Page.objects.get(view="ParsedWikitext").request is None

    places = [(0, 0, 1), (1, 1, 0), (2, 0, -1), (3, 0, 1), (0, 0, 3), (0, 1, 0), (9, 0, 0)]
    keys = ("section_index", "paragraph_index", "sentence_index")
    rows = [{"lang": "en", "revision": good, **dict(zip(keys, at, strict=True))} for at in places]
    statements = listed("UnsourcedStatement", *rows)
    assert [each.statement for each in shown(statements)] == [
        "They dive for fish.",
        "Some fly from pole to pole.",
        "Some fly from pole to pole. That takes months.",
        "\0 (\0) A source",
    ]
    assert statements.counts.total() - statements.counts[None] == 3
    assert f"{good} has no sentence at" in caplog.text
    assert '<mark id="winnow-statement">They dive for fish.</mark>' in shown(statements)[0].html
    item = page.loaded(Item.objects.all()).get(key=f"{good}:3:0:1")
    assert item.text.summary.startswith(STORED_MASK)


def test_a_session_loses_its_hidden_edits(mediawiki, listed):
    admin, ada = mediawiki.admin, mediawiki.account("Adalind")
    first, second = ada.edit("Tern", "Terns"), ada.edit("Gull", "SECRET")
    admin.edit("Gull", "Gulls")
    rows = [{"id": "a", "rev_ids": [first, second, 999], "note": "<b>Adalind</b> wrote SECRET"}]
    campaign = listed("MultiDiffToPrevious", *rows, {"rev_ids": [second]}, {"rev_ids": [998]})
    assert campaign.counts == {None: 2, "missing": 1}
    assert [[edit.title for edit in each.edits] for each in shown(campaign)] == [
        ["Tern", "Gull"],
        ["Gull"],
    ]
    whole = session.loaded(Item.objects.filter(kind="session")).earliest("pk")
    assert session.framed(whole, campaign.wiki) == f"<b>{STORED_MASK}</b> wrote SECRET"
    assert campaign.unstored[0] == bytes(whole.features)

    admin.hide(second)
    check_all(campaign.wiki)
    (left,) = shown(campaign)
    assert (left.count, left.frame, left.edits[0].title) == (1, None, "Tern")
    whole.refresh_from_db()
    assert stored_features(campaign).named_values(whole.features)["edits"] == 1
    assert whole.tasks.get().data == {"id": "a", "rev_ids": [first, second, 999]}
    again = listed("MultiDiffToPrevious", *rows, {"rev_ids": [second, first], "note": "SECRET"})
    assert [(each.count, each.frame) for each in shown(again)] == [(1, None)] * 2
    assert "SECRET" not in str(list(again.tasks.values("data")))
