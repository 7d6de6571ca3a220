"""Each limit holds, under a cap on time and memory."""

import gzip
import json
import lzma
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import httpx
import pytest

from labeling.errors import Refusal
from labeling.imports.lists import import_tasks
from labeling.kinds.views import kind_of_view
from labeling.sources import archives
from labeling.sources.api import client, replies
from tests.requirements import ROOT
from tests.safety.excesses import EXCESSES, MB
from tests.safety.packing import seven_zip

MEMORY_CAP_MB = 350


def test_every_excess_is_stopped_within_the_caps(tmp_path, subtests):
    command = [sys.executable, "-m", "tests.safety.excesses", tmp_path]
    lines = subprocess.check_output(command, cwd=ROOT).splitlines()
    assert len(lines) == len(EXCESSES)
    for name, outcome, peak in map(json.loads, lines):
        with subtests.test(name):
            assert EXCESSES[name][0] in outcome
            assert peak < MEMORY_CAP_MB


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, seven_zip])
def test_the_ratio_holds_for_every_packing(write, monkeypatch, pack):
    path = write(pack(b"0" * 4 * MB))
    assert sum(map(len, archives.read_chunks(path))) == 4 * MB
    monkeypatch.setattr(archives, "UNCHECKED_BYTES", MB)
    monkeypatch.setattr(archives, "MAX_RATIO", 100)
    with pytest.raises(Refusal, match="over 100 times its size"):
        list(archives.read_chunks(path))


def test_a_real_history_needs_no_allowance_beyond_the_ratio(corpus, monkeypatch):
    monkeypatch.setattr(archives, "UNCHECKED_BYTES", 0)
    path = corpus / "dumps/Rocket-3000-3999.xml.xz"
    assert sum(map(len, archives.read_chunks(path))) > 600 * path.stat().st_size


@pytest.mark.parametrize(
    ("view", "row", "problem"),
    [
        ("View", {"users": [f"N{n}" for n in range(101)]}, "over 100 people"),
        ("View", {"a": [[0] * 30_000] * 2}, "over 50,000 values"),
        ("DiffToPrevious", {"rev_id": 1, "size": 2**31}, "size is 2147483648, which is too large"),
    ],
)
def test_oversized_rows(make_campaign, write, view, row, problem):
    with pytest.raises(Refusal, match=problem):
        import_tasks(make_campaign(0, view=view, kind=kind_of_view(view)), [write(json.dumps(row))])


def endless():
    yield from [b" " * MB] * 100
    pytest.fail("It was read to its end.")


@pytest.fixture
def ask(monkeypatch):
    """A wiki, made of the given replies."""

    def ask(*responses):
        waiting = iter(responses)
        monkeypatch.setattr(client, "ATTEMPTS", 1)
        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lambda *_: next(waiting))
        budget = SimpleNamespace(turn=nullcontext, pause=lambda seconds: None)
        return list(client.Client("http://127.0.0.1/", contact="a", budget=budget).query())

    return ask


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        ({"content": endless()}, "over 64 MB"),
        ({"content": endless(), "headers": {"Content-Encoding": "gzip, gzip"}}, "not asked for"),
        ({"content": b'{"a":' + b"[" * 3_000_000}, "no sense"),
        ({"json": {"query": {"title": "\0"}}}, "no sense"),
        ({"json": {"error": "down"}}, "no sense"),
        ({"json": {"continue": 1}}, "no sense"),
        ({"content": b'{"a": "\\ud800"}'}, "not a MediaWiki API"),
    ],
)
def test_a_wikis_odd_replies(ask, reply, problem):
    with pytest.raises(client.WikiError, match=problem):
        ask(httpx.Response(200, **reply))


def test_a_reply_has_a_deadline(ask, monkeypatch):
    monkeypatch.setattr(replies, "MAX_SECONDS", -1)
    with pytest.raises(client.WikiError, match="its reply took over"):
        ask(httpx.Response(200, content=endless()))


def test_a_redirects_body_is_not_read(ask):
    moved = httpx.Response(302, headers={"Location": "/api.php"}, content=endless())
    assert ask(moved, httpx.Response(200, json={"query": {"a": 1}})) == [{"a": 1}]
