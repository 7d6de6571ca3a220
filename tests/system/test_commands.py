import gzip
import json
import socket
import sys

import pytest
from lxml import etree

from learner.choices import DEFAULT_STRATEGY
from tests.builders import dump, eventful_history, listed, page
from tests.requirements import ROOT

HISTORY = dump(page(eventful_history(30))).encode()


def test_from_an_empty_home_to_an_export_with_no_worker(site, write):
    form = write("questions: [{name: spam, label: 'Spam?', keys: ynu}]", "spam.yaml")
    [created] = site.lines("new_campaign", "testwiki", "Späm", form, "DiffToPrevious", 3, 20)
    assert json.loads(created).items() >= {"id": 1, "form": "spam", "labels_per_task": 3}.items()

    done = site.run("import_dump", 1, "-", input=gzip.compress(HISTORY))
    assert done.stdout == b""
    assert b"Finding reverts: 100%" in done.stderr
    assert b"Tasks added: 30." in done.stderr
    assert b"Round 2" in site.run("train", 1).stderr
    assert [row["rev_id"] for row in site.export("--all")] == list(range(1, 31))
    assert (site.folder / "home").stat().st_mode & 0o077 == 0


def test_seed_labels_to_scores_and_a_simulation(site, write, write_rows):
    rows = listed(eventful_history(150, first=1001))
    edits = write_rows(rows, "edits.jsonl")
    site.run("new_campaign", "testwiki", "Terns")
    site.run("import_labels", 1, edits, "--map", "vandalism=damaging")
    scores = [json.loads(line) for line in site.lines("score", 1, edits)]
    assert [(s["rev_id"], s["probability"]["damaging"] > 0.5) for s in scores] == [
        (row["rev_id"], row["vandalism"]) for row in rows
    ]

    simulate = ("simulate", edits, "--label=vandalism", "--budget=40", "--seeds=1")
    history = write(dump(page(eventful_history(300))))
    points = [json.loads(line) for line in site.lines(*simulate, "--json", "--history", history)]
    assert [(point["strategy"], point["labels"]) for point in points] == [
        (DEFAULT_STRATEGY, labels) for labels in (0, 20, 40)
    ]
    assert points[0]["roc_auc"] > 0.9
    table = site.lines(*simulate, "--strategies=bald")
    assert {line.split()[0] for line in table[2:]} == {"bald", "random"}
    assert len(etree.parse(site.folder / "learning-curves.svg").findall(".//{*}polyline")) == 2


def test_each_failure_is_one_message(site, write):
    site.run("new_campaign", "testwiki", "Terns")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failures = {
            "already has this name": ("new_campaign", "testwiki", "Terns"),
            "neither a file nor a built-in form": ("new_campaign", "testwiki", "X", "wp11"),
            "name: This field cannot be blank": ("new_campaign", "testwiki", ""),
            "There is no campaign 9": ("export", 9),
            "missing.xml: No such file": ("import_dump", 1, "missing.xml"),
            "not a MediaWiki XML dump": ("import_dump", 1, write("rev_id\n1\n")),
            "cut short or damaged": ("import_dump", 1, write(HISTORY[:2000])),
            "Nobody is named": ("api_token", "Zed"),
            "already in use": ("demo", "--port", taken.getsockname()[1]),
        }
        for message, arguments in failures.items():
            done = site.run(*arguments, check=False)
            assert (done.returncode, done.stdout) == (1, b"")
            assert message in done.stderr.decode().splitlines()[-1]
            assert b"Traceback" not in done.stderr
    assert b"added: 30." in site.run("import_dump", 1, write(HISTORY)).stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [("WINNOW_URL", "example.org"), ("WINNOW_LEASE_SECONDS", "x"), ("DATABASE_URL", "oops")],
)
def test_a_bad_setting_is_named(site, name, value):
    site.env[name] = value
    done = site.run("export", 1, check=False)
    [message] = done.stderr.decode().splitlines()
    assert (done.returncode, name in message) == (1, True)


@pytest.mark.slow
def test_a_gigabyte_page_imports_in_little_memory(site, corpus):
    site.run("new_campaign", "enwiki", "Anarchism")
    site.command = [sys.executable, ROOT / "tests/memory.py", *site.command]
    done = site.run("import_dump", 1, corpus / "dumps/enwiki-Anarchism-history-0.4.xml.lzma")
    assert int(done.stdout) < 500
    assert b"Tasks added: 14,546." in done.stderr
