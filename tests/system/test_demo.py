import json
import lzma
import os
import re
import signal
import subprocess
import sys
from urllib.parse import urljoin

import httpx
import pytest
from playwright.sync_api import expect

from learner.choices import DEFAULT_STRATEGY
from tests.browsing import shown
from tests.requirements import ROOT, require
from tests.sites import has_ended
from tests.volunteers import GOOD, VANDALISM
from tests.waiting import wait_for

pytestmark = pytest.mark.slow

LIST_TASKS = """
import json
from labeling.models import Task
print(json.dumps(dict(Task.objects.values_list("pk", "item__edit__rev_id"))))
"""


def test_a_hundred_real_edits_by_keyboard(site, corpus, browser):
    with lzma.open(corpus / "edits/rocket.jsonl.xz") as lines:
        known = {row["rev_id"]: row["vandalism"] for row in map(json.loads, lines)}
    _, link = site.demo(*corpus.glob("dumps/Rocket-*.xml.xz"))
    # The page never tells which revision it shows.
    rev_ids = json.loads(site.lines("shell", "--no-imports", "-c", LIST_TASKS)[0])
    reverted = {row["rev_id"]: row["reverted_for_damage"] for row in site.export("--all")}

    page = browser.new_page()
    page.goto(link)
    export_url = urljoin(link, "/api/campaigns/1/export/")

    def catch_up(judged):
        """Until every answer is saved, and the round in use has learned from those that train."""
        expect(page.locator("#progress strong")).to_have_text(str(judged))
        trained = page.request.get(export_url).text().count('"split":"train"')
        in_use = re.compile(rf'In use</span>\s*</td>\s*<td class="number">{trained}<')
        wait_for(lambda: in_use.search(page.request.get(urljoin(link, "/campaigns/1/")).text()))

    given = {}
    while len(given) < 100:
        rev_id = rev_ids[str(shown(page))]
        assert rev_id not in given
        is_vandalism = known.get(rev_id, reverted[rev_id])
        page.keyboard.press("3" if is_vandalism else "1")
        given[rev_id] = VANDALISM if is_vandalism else GOOD
        if len(given) % 20 == 0:  # A script outruns any worker; a person would not.
            catch_up(len(given))

    rows = site.export()
    assert {row["rev_id"]: {name: row[name] for name in GOOD} for row in rows} == given
    assert list(map(json.loads, page.request.get(export_url).text().splitlines())) == rows
    ranked = [row for row in rows if row["strategy"] == DEFAULT_STRATEGY]
    assert len(ranked) >= 30
    # Each round's favourites were served, where one fixed order would have gone on down its list.
    assert len({row["round"] for row in ranked if row["rank"] <= 10}) >= 3
    assert all(row["weight"] > 0 for row in rows if row["split"] == "audit")
    assert "Traceback" not in site.log


def test_ctrl_c_stops_everything_and_a_second_run_resumes(site, browser):
    demo, link = site.demo()
    page = browser.new_page()
    page.goto(link)
    expect(page.locator("header").first).to_contain_text("Invented wiki")
    page.keyboard.press("2")
    expect(page.locator("#progress")).to_contain_text("1 judged")
    assert "In use" in page.request.get(urljoin(link, "/campaigns/1/")).text()
    # Until then the processes are still starting others.
    wait_for(lambda: all(page.request.get(urljoin(link, "/ready")).json().values()))

    family = demo.children(recursive=True)
    assert len(family) >= 5
    os.killpg(demo.pid, signal.SIGINT)
    assert demo.wait(60) == 0
    wait_for(lambda: all(map(has_ended, family)))
    assert "Traceback" not in site.log

    page.goto(site.demo()[1])
    expect(page.locator("#progress")).to_contain_text("1 judged")
    assert "Resuming campaign 1" in site.log


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_demo_runs_once_installed(site, origin):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if origin == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", site.folder, ROOT], check=True)
        source = next(site.folder.glob("*.whl"))
    else:
        require((ROOT / ".git").exists(), "This is not a git checkout")
        source = f"git+{ROOT.as_uri()}"
    target = site.folder / "installed"
    subprocess.run([*pip, "install", *offline, "--target", target, source], check=True)
    site.command = [sys.executable, str(target / "bin/winnow")]
    site.env["PYTHONPATH"] = str(target)
    (target / "labeling/static/winnow/proof.txt").write_text("not the checkout")

    link = site.demo()[1]
    with httpx.Client(follow_redirects=True, timeout=60, trust_env=False) as client:
        assert 'class="card"' in client.get(link).text
        for name in ["proof.txt", *(path.name for path in (ROOT / "static/winnow").iterdir())]:
            assert client.get(urljoin(link, f"/static/winnow/{name}")).status_code == 200
