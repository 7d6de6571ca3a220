import json
from contextlib import nullcontext
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest
from django.urls import reverse
from django.utils import timezone

from labeling import jobs
from labeling.campaigns.setup import configure
from labeling.imports import live
from labeling.imports.dumps import import_dumps
from labeling.imports.lists import import_labels, import_tasks
from labeling.imports.requests import start_due_jobs
from labeling.intake.edit import fetch_waiting
from labeling.judging import queue
from labeling.learning.rounds import run_round_now
from labeling.learning.scoring import score_rows
from labeling.models import Edit, Item, ItemText, Job, Role, Task, Wiki
from labeling.sources.api import queries
from labeling.sources.api.client import Client, WikiError
from labeling.sources.files import read_rows
from labeling.sources.sampling import PoolRules
from labeling.store import hiding, wikis
from labeling.store.features import feature_set_of
from labeling.support.progress import silent
from tests.volunteers import GOOD, VANDALISM, exported, rev_id_of, work

LINES = "First line.\n\nA.\n\nB.\n\nMiddle line.\n\nC.\n\nD.\n\nLast line."


def sample(campaign, **rules):
    return live.import_wiki(campaign, live.plan_period(campaign, PoolRules(**rules)))


def pool(campaign):
    rows = campaign.tasks.filter(state="ready")
    return dict(rows.values_list("item__edit__rev_id", "item__edit__reverted_for_damage"))


@pytest.fixture
def story(mediawiki):
    """One of everything that can happen to a page."""
    admin, anonymous, ada = mediawiki.admin, mediawiki.anonymous, mediawiki.account("Ada")
    s = SimpleNamespace(main_page=1)
    s.created = ada.edit("Tern", LINES, summary="new")
    s.middle = anonymous.edit("Tern", LINES.replace("First", "POOP"))
    s.later = ada.edit("Tern", LINES.replace("First", "POOP").replace("Last", "Final"), minor=1)
    s.undo = admin.edit("Tern", undo=s.middle)
    text = LINES.replace("Last", "Final")
    s.graffiti = [anonymous.edit("Tern", f"{text} {'LOL' * n}") for n in (1, 2)]
    s.rollback = admin.act("rollback", title="Tern", user="127.0.0.1")["revid"]
    s.slip = ada.edit("Tern", f"{text} Oops")
    s.self_revert = ada.edit("Tern", text)
    admin.act("move", **{"from": "Tern", "to": "Sterna", "noredirect": 1})
    s.after_move = ada.edit("Sterna", f"{text} Moved.")
    s.libel = anonymous.edit("Sterna", f"{text} Moved. LIBEL")
    s.cleaned = admin.edit("Sterna", f"{text} Moved!")
    admin.hide(s.libel)
    s.deleted = anonymous.edit("Spam", "Buy now")
    admin.act("delete", title="Spam")
    s.talk = ada.edit("Talk:Sterna", "Hello")
    mediawiki.run_jobs()
    return s


def test_the_pool_is_exactly_right(story, new_campaign, monkeypatch):
    campaign, s = new_campaign(), story
    report = sample(campaign)
    standing = [s.main_page, s.created, s.later, s.undo, s.rollback, s.self_revert, s.after_move]
    decided = dict.fromkeys([s.middle, *s.graffiti], True) | {s.slip: False}
    assert pool(campaign) == dict.fromkeys(standing) | decided
    assert report.excluded == {"hidden": 2, "unchanged": 1}
    assert set(campaign.tasks.values_list("pool_probability", flat=True)) == {1}
    assert Edit.objects.get(rev_id=s.middle).reverted_by == s.undo

    monkeypatch.setattr(live, "YOUNG", timedelta(0))
    assert sample(campaign, since=timezone.now() - timedelta(days=1)).added == 0
    assert pool(campaign) == dict.fromkeys(standing, False) | decided


def test_pool_rules(story, new_campaign, mediawiki):
    s = story
    bot = mediawiki.account("Tidy", "--bot").edit("Gull", "A gull.")
    everyone = new_campaign()
    sample(everyone, namespaces=(0, 1))
    assert {bot, s.talk, s.undo} <= pool(everyone).keys()

    some = new_campaign()
    report = sample(some, bots=False, trusted_groups=("sysop",), trusted_edits=4)
    assert set(pool(some)) == {s.main_page, s.middle, *s.graffiti, s.slip}
    assert (report.excluded["bot"], report.excluded["trusted"]) == (1, 6)


def test_an_edit_has_the_same_features_by_dump_api_and_file(story, new_campaign, mediawiki, write):
    def features(fill):
        campaign = new_campaign(families=["ngrams", "compression", "stylometry", "reputation"])
        fill(campaign)
        items = Item.objects.filter(edit__rev_id__in=rev_ids).order_by("edit__rev_id")
        table = feature_set_of(campaign.wiki).table(items.values_list("features", flat=True))
        Task.objects.all().delete()
        Item.objects.all().delete()
        return table

    def by_id(path):
        return lambda campaign: (
            (import_dumps if "xml" in path.name else import_tasks)(campaign, [path])
            and fetch_waiting(campaign, silent)
        )

    rev_ids = [story.created, story.middle, story.later, story.rollback, story.after_move]
    with wikis.connect(new_campaign().wiki) as client:
        found = queries.revisions_by_id(client, range(1, story.talk), with_text=True)
    rows = [
        {
            "rev_id": r.id,
            "parent_id": r.parent_id,
            "page_title": r.page.title,
            "text": r.text,
            "timestamp": r.timestamp,
            "user": r.editor,
            "comment": r.summary,
            "minor": r.minor,
            "parent_text": found[r.parent_id].text if r.parent_id else "",
        }
        for r in map(found.get, rev_ids)
    ]
    by_dump = features(lambda campaign: import_dumps(campaign, [write(mediawiki.dump())]))
    for other in [
        features(sample),
        features(lambda campaign: import_tasks(campaign, [write(json.dumps(rows))])),
        features(by_id(write("\n".join(map(str, rev_ids)), "ids.txt"))),
        features(by_id(write(mediawiki.dump("--stub"), "stub.xml"))),
    ]:
        both = ~np.isnan(by_dump.values) & ~np.isnan(other.values)
        assert len(other) == len(rev_ids)
        assert both.sum(axis=1).min() >= 47
        assert (by_dump.values[both] == other.values[both]).all()
        assert by_dump.tokens.indices.tolist() == other.tokens.indices.tolist()


def test_bare_ids_that_the_wiki_cannot_show_are_withdrawn(story, new_campaign, write):
    campaign = new_campaign()
    ids = [story.middle, story.libel, story.cleaned, story.deleted, 9999]
    import_tasks(campaign, [write("\n".join(map(str, ids)))])
    start_due_jobs()
    jobs.run_import(Job.objects.get().pk)
    assert list(pool(campaign)) == [story.middle]
    assert Job.objects.get().outcome.splitlines()[1:] == [
        "Withdrawn, hidden by the wiki: 2.",
        "Withdrawn, deleted or unknown: 2.",
    ]
    assert Item.objects.exclude(erased_at=None).count() == 2


def test_a_seed_file_and_a_reverted_only_pool_run_through_to_export(
    story, new_campaign, join, write
):
    campaign = new_campaign()
    seeds = f"rev_id,damaging\n{story.later},0\n{story.undo},0\n{story.slip},1\n"
    import_labels(campaign, [write(seeds)])
    fetch_waiting(campaign, silent)
    sample(campaign, reverted_share=1)
    assert run_round_now(campaign).tasks_trained_on == 3
    assert len(work(join(campaign))) == 3
    assert {row["rev_id"]: row["label_source"] for row in exported(campaign)} == {
        **dict.fromkeys([story.later, story.undo, story.slip], "imported"),
        **dict.fromkeys([story.middle, *story.graffiti], "person"),
    }
    [score] = score_rows(campaign, read_rows(write(str(story.after_move))))
    assert 0 < score["probability"]["damaging"] < 1


def test_a_revision_hidden_after_import_is_gone_everywhere(
    mediawiki, new_campaign, join, client_of, write
):
    mediawiki.admin.edit("Tern", "Terns.")
    libel = mediawiki.anonymous.edit("Tern", "Terns. LIBEL", summary="SLUR")
    removal = mediawiki.admin.edit("Tern", "Terns!")
    named = mediawiki.anonymous.edit("Tern", "Terns! Fine.", summary="PHONE NUMBER")
    old_dump, campaign = write(mediawiki.dump()), new_campaign(labels_per_task=2)
    sample(campaign)
    work(join(campaign), answer=lambda _: GOOD)
    client = client_of(join(campaign, "Olga", Role.ADMIN))
    task = campaign.tasks.get(item__key=libel)

    def everything_shown():
        export = client.get(reverse("export", args=[campaign.pk]), {"text": 1, "all": 1})
        routes = [("label", []), ("revisit", [task.pk])]
        pages = (client.get(reverse(name, args=[campaign.pk, *more])).text for name, more in routes)
        return "".join(pages) + b"".join(export.streaming_content).decode()

    secrets = ["LIBEL", "SLUR", "PHONE NUMBER"]
    assert all(secret in everything_shown() for secret in secrets)
    mediawiki.admin.hide(libel, "content|comment")
    mediawiki.admin.hide(named, "comment")
    jobs.check_hidden()
    import_dumps(campaign, [old_dump])

    assert not any(secret in everything_shown() for secret in secrets)
    gone = Item.objects.filter(key__in=[libel, removal, named])
    assert (
        list(gone.values_list("text", "features", "tasks__state"))
        == [(None, None, "withdrawn")] * 3
    )
    assert ItemText.objects.count() == 2
    assert [row["damaging"] for row in exported(campaign)] == [False] * 5
    assert hiding.due_for_checking(campaign.wiki) == []
    assert task.pk not in queue.deal(join(campaign, "Wim"))


def test_a_check_erases_nothing_on_an_error_another_wiki_or_a_mass_loss(mediawiki, new_campaign):
    for number in range(6):
        mediawiki.admin.edit("Tern", f"Version {number}")
    campaign = new_campaign()
    sample(campaign)
    stored = list(ItemText.objects.values_list("pk", flat=True))
    mediawiki.admin.act("delete", title="Tern")

    mediawiki.configure("$wgGroupPermissions['*']['read'] = false;")
    with pytest.raises(WikiError, match="readapidenied"):
        hiding.check(campaign.wiki, stored)
    mediawiki.configure("")
    with pytest.raises(WikiError, match="is localwiki, but the campaign is on otherwiki"):
        hiding.check(Wiki(name="x", site_id="otherwiki", api_url=mediawiki.api), stored)
    jobs.check_hidden()
    assert "no longer has 6 of the 7" in Wiki.objects.get().alert
    assert ItemText.objects.count() == 7

    assert hiding.check(campaign.wiki, stored, force=True) == 6
    assert Wiki.objects.get().alert == ""


def test_hidden_text_cannot_hide_in_a_merged_task_a_listed_row_or_an_older_dump(
    mediawiki, new_campaign, write
):
    mediawiki.admin.edit("Tern", "Terns.")
    texts = ["Terns. A", "Terns. A LIBEL", "Terns. A LIBEL B"]
    _, libel, child = (mediawiki.anonymous.edit("Tern", text) for text in texts)
    old_dump, merged, listed = write(mediawiki.dump()), new_campaign(), new_campaign()
    sample(merged, merge_consecutive=True)
    row = {"rev_id": child, "removed_text": "LIBEL", "added_text": "", "html": "LIBEL", "batch": 7}
    path = write(json.dumps(row))
    import_tasks(listed, [path])
    mediawiki.admin.hide(libel)
    jobs.check_hidden()
    import_tasks(listed, [path])
    import_dumps(listed, [old_dump])
    rows = exported(merged, all=True, text=True) + exported(listed, all=True, text=True)
    assert "LIBEL" not in json.dumps(rows)
    assert [row["rev_id"] for row in rows if row.get("batch") == 7] == [child]


def test_a_campaign_follows_its_wiki(mediawiki, new_campaign):
    mediawiki.admin.edit("Tern", "Terns.")
    young = mediawiki.anonymous.edit("Tern", "Terns. POOP")
    campaign = new_campaign()
    sample(campaign)
    revert = mediawiki.admin.edit("Tern", "Terns.")
    configure(campaign, follow_every=timedelta(hours=1))
    for _ in range(2):
        start_due_jobs()
        jobs.run_import(Job.objects.get().pk)
    assert pool(campaign).items() >= {young: True, revert: None}.items()


def test_replies_cut_by_size_are_continued_and_an_oversized_text_is_passed_over(
    mediawiki, new_campaign
):
    small = [mediawiki.admin.edit(f"Page {n}", f"{n} " * 1000) for n in range(6)]
    mediawiki.admin.edit("Huge", "x " * 9000)
    mediawiki.configure("$wgAPIMaxResultSize = 9000;")
    campaign = new_campaign()
    assert sample(campaign).excluded == {"no_text": 1}
    assert set(pool(campaign)) == {1, *small}


def test_any_address_of_a_wiki_finds_its_api(mediawiki, db):
    root = mediawiki.api.removesuffix("/api.php")
    for address in (root, f"{root}/", f"{root}/index.php?title=Tern", mediawiki.api):
        assert wikis.find_api(address)[0] == mediawiki.api


def test_real_replication_lag_is_waited_out(mediawiki):
    pauses = []
    budget = SimpleNamespace(turn=lambda: nullcontext(), pause=pauses.append)
    with pytest.raises(WikiError, match="maxlag"):
        list(Client(mediawiki.api, contact="x", budget=budget).query(meta="siteinfo", maxlag=-2))
    assert set(pauses) == {5}


def test_ores_requests_get_scores_for_edits_on_the_wiki(
    story, new_campaign, mediawiki, join, client
):
    campaign = new_campaign(publishes_scores=True)
    sample(campaign)
    bad = {story.middle, *story.graffiti}
    work(join(campaign), answer=lambda task_id: VANDALISM if rev_id_of(task_id) in bad else GOOD)
    run_round_now(campaign)
    text = f"{LINES.replace('Last', 'Final')} Moved!"
    graffiti = mediawiki.anonymous.edit("Sterna", f"{text} LOLLOLLOL")
    repair = mediawiki.admin.edit("Sterna", text, summary="revert")

    asked = {"models": "damaging|goodfaith", "revids": f"{graffiti}|{repair}|{story.libel}"}
    scores = client.get("/v3/scores/localwiki/", asked).json()["localwiki"]["scores"]
    worse, better = (
        scores[str(pk)]["damaging"]["score"]["probability"] for pk in (graffiti, repair)
    )
    assert worse["true"] > better["true"]
    assert scores[str(story.libel)]["goodfaith"]["error"]["type"] == "RevisionNotFound"
