"""docs/migrating.md, followed with real processes against stand-ins for both servers."""

import json
import re
import shlex
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from django.core.management import CommandError, call_command

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.judging.labels import save_label
from labeling.models import Campaign, Wiki
from labeling.store import wikis
from labeling.wikilabels.access import issue_key
from tests.live.fake_wiki import FakeWiki
from tests.live.servers import running
from tests.requirements import ROOT
from tests.volunteers import GOOD, VANDALISM, exported
from tests.wikilabels.old_campaigns import document, label, run, task

OLD_HOST = "https://labels.example.org"
MOOD = {
    "class": "FieldLayout",
    "label": "Cheerful?",
    "fieldWidget": {"class": "CheckboxInputWidget", "name": "cheerful"},
}


@pytest.fixture
def old_server(monkeypatch):
    """Its `replies` are by path and query."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in server.replies else 404)
            self.end_headers()
            self.wfile.write(json.dumps(server.replies.get(self.path)).encode())

        def log_message(self, *_):
            pass

    with running(ThreadingHTTPServer(("127.0.0.1", 0), Handler)) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        yield server


def test_an_address_brings_its_form_and_its_key_is_not_kept(db, old_server):
    old = document(task(1, {"rev_id": 5}, label(7, {"cheerful": True})), form="mood")
    old_server.replies = {"/old/campaigns/testwiki/41/?key=hush&tasks=&answers=": old}
    address = f"{old_server.url}/old/campaigns/testwiki/41/"
    with pytest.raises(CommandError, match=r"/41/ answered HTTP 404"):
        run(address + "?key=wrong")
    with pytest.raises(CommandError, match="“mood” is not built in"):
        run(address + "?key=hush")
    old_server.replies["/old/forms/mood/?key=hush&campaign=41"] = {"form": {"fields": [MOOD]}}
    campaign, *_rest = run(address + "?key=hush")
    assert campaign.tasks.get().verdict == {"cheerful": True}
    assert campaign.imports.get().sources[0]["name"] == address


def test_another_winnows_repaired_form_is_not_misread(live_server, write, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    inverted = [{"data": False, "label": "Yes"}, {"data": True, "label": "No"}]
    fields = [
        {"class": "ButtonSelectWidget", "name": "fine", "items": inverted},
        {"class": "TextInputWidget", "name": "comment"},
    ]
    said = {"fine": False, "comment": "Neat"}
    tasks = (task(n, {"html": f"<p>{n}</p>"}, label(7, said)) for n in (1, 2))
    old = write(json.dumps(document(*tasks, form="mood", view="RenderedHTML")), "old.json")
    first, *_rest = run(old, "--form", write(json.dumps({"fields": fields}), "mood.yaml"))
    corrected = first.original_tasks.get(number=2).task_id
    save_label(first.memberships.get(), corrected, {"fine": False, "answer_comment": "Dull"})
    first.original.delete()  # Or the same site would take this for a later document.
    Campaign.objects.update(status="closed")

    address = httpx.URL(issue_key(first, None)).raw_path.decode()
    second, *_rest = run(live_server.url + address)
    assert second != first
    assert dict(second.original_tasks.values_list("number", "task__verdict")) == {
        1: {"fine": True, "answer_comment": "Neat"},
        2: {"fine": False, "answer_comment": "Dull"},
    }


def test_editors_names_under_quarrys_keys_are_exported_only_on_request(db, write):
    private = {"rev_user_text": "Ada", "rev_comment": "Typo", "rc_title": "Tern"}
    old = document(task(1, {"rev_id": 5} | private, label(7, GOOD)))
    campaign, *_rest = run(write(json.dumps(old), "old.json"))
    assert exported(campaign)[0].keys().isdisjoint(private)
    assert exported(campaign, text=True)[0].items() >= private.items()


def test_a_refused_document_leaves_no_wiki_behind(db, write, stand_in):
    old = document(task(1, {"rev_id": 5}), task(1, {"rev_id": 6}), wiki="ourbirds")
    with pytest.raises(CommandError, match="listed twice"):
        run(write(json.dumps(old), "old.json"), "--api", stand_in(FakeWiki(9)))
    assert not Wiki.objects.exists()


def test_an_address_is_kept_only_by_a_list_that_is_not_refused(transactional_db, write, stand_in):
    campaign = create_campaign(wiki="ourbirds", name="Terns")
    options = "--api", stand_in(FakeWiki(9)), "--no-train"
    before = Wiki.objects.values().get()
    with pytest.raises(CommandError, match="line 2"):
        call_command("import_tasks", campaign.pk, write("5\nsix", "a.txt"), *options)
    assert Wiki.objects.values().get() == before
    call_command("import_tasks", campaign.pk, write("5\n6", "b.txt"), *options)
    assert Wiki.objects.get().site_id == "bigwiki"


def test_an_address_stays_once_text_has_come_from_it(transactional_db, write, stand_in):
    def fetch_and_fail():
        with wikis.address_on_trial(campaign.wiki, stand_in(FakeWiki(9))):
            call_command("fetch_text", campaign.pk, "--no-train")
            raise Refusal("The wiki went away.")

    old = document(task(1, {"rev_id": 5}), wiki="ourbirds")
    campaign, *_rest = run(write(json.dumps(old), "old.json"))
    with pytest.raises(Refusal, match="went away"):
        fetch_and_fail()
    assert Wiki.objects.get().site_id == "bigwiki"


def test_the_guide_works_as_written(old_server, site, stand_in):
    tasks = [
        task(n, {"rev_id": n}, label(7, VANDALISM if n % 10 == 8 else GOOD, n)) | {"campaign_id": 4}
        for n in range(1, 61)
    ]
    old = document(*tasks, id=4, wiki="bigwiki")
    old_server.replies = {"/campaigns/bigwiki/4/?tasks=&answers=": old}
    (site.folder / "4.json").write_text(json.dumps(old))
    guide = (ROOT / "docs/migrating.md").read_text()
    guide = guide.replace(OLD_HOST, old_server.url).replace("enwiki", "bigwiki")
    by_address, by_file, fetch, key = map(shlex.split, re.findall(r"^    winnow (.*)", guide, re.M))

    [first] = site.lines(*by_address, "--api", stand_in(FakeWiki(60)))
    assert json.loads(first).items() >= {"id": 4, "labels_added": 60, "published": True}.items()
    assert json.loads(site.lines(*by_file)[0]).items() >= {"id": 4, "labels_added": 0}.items()
    assert b"Fetched: 60" in site.run(*fetch).stderr
    assert site.count("labeling_roundmodel") == 1

    site.serve()
    [with_key] = site.lines(*key)
    for address in (with_key, with_key.partition("?")[0]):
        url = httpx.URL(address).copy_add_param("tasks", "")
        assert httpx.get(url, trust_env=False, timeout=60).json() == old
