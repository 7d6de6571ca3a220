"""docs/migrating.md, followed with real processes against stand-ins for both servers."""

import json
import re
import shlex
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from django.core.management import CommandError

from tests.live.fake_wiki import FakeWiki
from tests.live.servers import running
from tests.requirements import ROOT
from tests.system.conftest import site  # noqa: F401
from tests.volunteers import GOOD, VANDALISM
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
    old_server.replies = {"/old/campaigns/testwiki/41/?key=hush&tasks=": old}
    address = f"{old_server.url}/old/campaigns/testwiki/41/"
    with pytest.raises(CommandError, match=r"/41/ answered HTTP 404"):
        run(address + "?key=wrong")
    with pytest.raises(CommandError, match="“mood” is not built in"):
        run(address + "?key=hush")
    old_server.replies["/old/forms/mood/?key=hush&campaign=41"] = {"form": {"fields": [MOOD]}}
    campaign, *_rest = run(address + "?key=hush")
    assert campaign.tasks.get().verdict == {"cheerful": True}
    assert campaign.imports.get().sources[0]["name"] == address


def test_the_guide_works_as_written(old_server, site, stand_in):  # noqa: F811
    tasks = [
        task(n, {"rev_id": n}, label(7, VANDALISM if n % 10 == 8 else GOOD, n)) | {"campaign_id": 4}
        for n in range(1, 61)
    ]
    old = document(*tasks, id=4, wiki="bigwiki")
    old_server.replies = {"/campaigns/bigwiki/4/?tasks=": old}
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
