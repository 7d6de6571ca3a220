from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.imports import live
from labeling.imports.approvals import import_approvals
from labeling.models import Edit, RequestLane, Task, Wiki
from labeling.sources.api import frames, queries
from labeling.sources.api.client import Client, WikiError
from labeling.sources.sampling import PoolRules
from labeling.sources.sites import wikimedia_host
from labeling.store import wikis
from labeling.store.budget import SharedBudget
from tests.live.fake_wiki import START, FakeWiki
from tests.volunteers import exported


@pytest.fixture
def client_with(stand_in):
    def client_with(*replies):
        asked, pauses, answers = [], [], iter(replies)
        url = stand_in(lambda parameters: asked.append(parameters) or next(answers))
        budget = SimpleNamespace(turn=nullcontext, pause=pauses.append)
        return Client(url, contact="ops@example.org", budget=budget), asked, pauses

    return client_with


def test_too_many_requests_waits_as_told_and_says_who_is_asking(client_with):
    client, asked, pauses = client_with(
        ("slow down", 429, {"Retry-After": "7"}), {"query": {"a": 1}}
    )
    assert list(client.query(meta="x")) == [{"a": 1}]
    assert pauses == [7]
    assert asked[1]["agent"].startswith("Winnow/")
    assert "(ops@example.org) httpx/" in asked[1]["agent"]
    assert asked[1].items() >= {"maxlag": "5", "formatversion": "2"}.items()


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([("Forbidden", 403, {})], "HTTP 403"),
        (["<html>"], "not a MediaWiki API"),
        ([{"error": {"code": "badvalue", "info": "No."}}], r"No. \(badvalue\)"),
        ([("", 429, {"Retry-After": "99999"})], "Try again later"),
        ([{"batchcomplete": True}], "said nothing"),
    ],
)
def test_a_non_answer_is_an_error(client_with, replies, message):
    with pytest.raises(WikiError, match=message):
        queries.revisions_by_id(client_with(*replies)[0], [1])


def test_a_privileged_reply_is_read_by_its_flags(client_with):
    revision = {"revid": 1, "timestamp": "2026-01-01T00:00:00Z", "user": "Ada", "userhidden": True}
    revision |= {"sha1": "ab", "slots": {"main": {"content": "LIBEL", "texthidden": True}}}
    page = {"pageid": 1, "ns": 0, "title": "T", "revisions": [revision]}
    found = queries.revisions_by_id(client_with({"query": {"pages": [page]}})[0], [1])[1]
    assert (found.text, found.editor, found.checksum) == (None, None, None)


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("fiwiki", "fi.wikipedia.org"),
        ("zh_min_nanwiktionary", "zh-min-nan.wiktionary.org"),
        ("wikidatawiki", "www.wikidata.org"),
        ("localwiki", None),
    ],
)
def test_a_database_name_gives_the_host(name, host):
    assert wikimedia_host(name) == host


def test_no_other_machine_is_asked_without_a_contact(db, settings):
    assert wikis.known_api(Wiki(name="fiwiki")) == ""
    with pytest.raises(Refusal, match="WINNOW_CONTACT"):
        wikis.open_client("https://wiki.invalid/w/api.php")
    settings.CONTACT = "ops@example.org"
    assert wikis.known_api(Wiki(name="fiwiki")) == "https://fi.wikipedia.org/w/api.php"


@pytest.mark.django_db(transaction=True)
def test_processes_share_three_lanes_and_one_rate(settings, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: 1 / 0)

    def take_turn(host):
        try:
            with SharedBudget(host).turn():
                return "sent"
        except ZeroDivisionError:
            return "had to wait"
        finally:
            connection.close()

    settings.REQUESTS_PER_MINUTE = 4  # So that no lane comes free during the test.
    with ThreadPoolExecutor(4) as threads:
        outcomes = list(threads.map(take_turn, ["fi.wikipedia.org", "de.wikipedia.org"] * 2))
    assert sorted(outcomes) == ["had to wait", "sent", "sent", "sent"]
    SharedBudget("127.0.0.1").pause(600)
    assert take_turn("127.0.0.1") == "had to wait"
    assert RequestLane.objects.count() == 6


@pytest.fixture
def big(db, stand_in):
    wiki = FakeWiki(100_000)
    campaign = create_campaign(wiki="bigwiki", name="Big")
    campaign.wiki.api_url = stand_in(wiki)
    since = datetime.fromtimestamp(START, UTC)
    return campaign, PoolRules(size=1000, since=since, until=since + timedelta(seconds=1_000_000))


def test_a_busy_wiki_is_sampled_in_stretches_at_known_probabilities(big):
    campaign, rules = big
    report = live.import_wiki(campaign, rules)
    assert report.frame_share == pytest.approx(0.1)
    assert campaign.tasks.count() == pytest.approx(1000, rel=0.1)
    assert campaign.imports.get(is_preview=True).added > 100
    for reverted, total in [(True, 10_000), (False, 90_000)]:
        tasks = campaign.tasks.filter(item__edit__reverted_for_damage=reverted)
        [chance] = set(tasks.values_list("pool_probability", flat=True))
        assert tasks.count() / chance == pytest.approx(total, rel=0.12)
    assert set(Edit.objects.values_list("reverted_for_damage", "logged_out")) == {
        (True, True),
        (False, False),
    }

    assert live.import_wiki(campaign, rules).added == 0
    with pytest.raises(Refusal, match="no known probabilities"):
        live.import_wiki(campaign, PoolRules(size=700, since=rules.since, until=rules.until))


def test_every_moment_is_equally_likely_to_be_listed():
    covered = [0] * 3000
    for offset in range(100):
        for first, last in frames.Frame(0, 2999, 0, 0.2, offset / 100).stretches():
            covered[first:last] = [count + 1 for count in covered[first:last]]
    assert set(covered) == {20}


def test_only_standing_approvals_of_one_edit_become_proxy_labels(db, stand_in):
    def review(action, rev_id, previous, user="Reviewer"):
        return {"action": action, "user": user, "params": {"0": str(rev_id), "1": previous}}

    log = [
        review("approve", 2, 1),
        review("approve", 9, 6),  # A chain, with vandalism in it.
        review("approve-i", 11, 0),
        review("approve", 13, 12),
        review("unapprove", 13, 12),
        review("approve", 14, 13, user="User 14"),
        review("approve2", 15, 14),
        review("approve-a", 16, 15),
    ]
    wiki = FakeWiki(20)
    campaign = create_campaign(wiki="bigwiki", name="Big")
    campaign.wiki.api_url = stand_in(
        lambda asked: {"query": {"logevents": log}} if asked.get("letype") else wiki(asked)
    )
    assert import_approvals(campaign).excluded == {"not_one_edit": 6}
    rows = [
        (r["rev_id"], r["damaging"], r["goodfaith"], r["label_source"]) for r in exported(campaign)
    ]
    assert rows == [(2, False, True, "proxy"), (15, False, True, "proxy")]
    assert not Task.objects.filter(vacancies__gt=0).exists()


def test_someone_who_is_waiting_hears_at_once_that_the_wiki_is_busy(db, stand_in):
    url = stand_in(lambda parameters: ("", 429, {"Retry-After": "600"}))
    with pytest.raises(WikiError, match="is busy"):
        wikis.find_api(url, wikis.WEB_PATIENCE)
