import json
import signal

import httpx
import pytest

from tests.builders import dump, eventful_history, page
from tests.live.fake_wiki import FakeWiki
from tests.waiting import wait_for

pytestmark = pytest.mark.slow

# The kill comes in the midst of the second batch's transaction.
DIE_WHILE_STORING = """
import os, signal
from django.core.management import call_command
from labeling.store import history

def insert_and_die(*arguments, insert=history.insert_edits):
    is_later_batch = ItemText.objects.exists()
    insert(*arguments)
    if is_later_batch:
        os.kill(os.getpid(), signal.SIGKILL)

history.insert_edits = insert_and_die
call_command(*{command})
"""


def pool(site, campaign):
    rows = map(json.loads, site.lines("export", campaign, "--all", "--text"))
    return sorted((r["rev_id"], r["pool_probability"], r["split"], r["added_text"]) for r in rows)


@pytest.mark.parametrize("source", ["dumps", "wiki"])
def test_a_killed_import_run_again_ends_with_the_same_pool(
    site, other_site, write, stand_in, source
):
    if source == "dumps":
        pages = (page(eventful_history(1500, first=n * 10_000 + 1), id=n) for n in (1, 2, 3))
        command = ["import_dump", 1, *(write(dump(each, wiki="bigwiki")) for each in pages)]
    else:
        command = ["import_wiki", 1, "--api", stand_in(FakeWiki(4000))]
    command += ["--size=1200", "--no-train"]
    for each in (site, other_site):
        each.env["WINNOW_REQUESTS_PER_MINUTE"] = "100000"
        each.run("new_campaign", "bigwiki", "Big")

    script = DIE_WHILE_STORING.format(command=list(map(str, command)))
    assert site.run("shell", "-c", script, check=False).returncode == -signal.SIGKILL
    assert site.count("labeling_itemtext") > 0
    assert site.count("labeling_task") < 1000
    site.run(*command)
    other_site.run(*command)
    assert pool(site, 1) == pool(other_site, 1)
    assert len(pool(site, 1)) == pytest.approx(1200, rel=0.1)


def test_a_worker_runs_an_import_in_the_background(site, write):
    site.run("new_campaign", "testwiki", "Terns")
    paths = [write(dump(page(eventful_history(20, first=n * 100 + 1), id=n))) for n in (1, 2)]
    site.run("import_dump", 1, *paths, "--background")
    site.start("serve", "--only", "importer")
    wait_for(lambda: site.count("labeling_task") == 40)


def test_a_demo_from_a_wikis_address(site, mediawiki):
    mediawiki.anonymous.edit("Tern", "Terns are seabirds.")
    site.env["WINNOW_REQUESTS_PER_MINUTE"] = "100000"
    link = site.demo(mediawiki.api.removesuffix("api.php"))[1]
    with httpx.Client(follow_redirects=True, timeout=60, trust_env=False) as client:
        assert "Terns are seabirds." in client.get(link).text


def test_task_inserts_reads_standard_input_and_merge_reports_conflicts(site, write):
    site.run("new_campaign", "testwiki", "Terns")
    done = site.run("task_inserts", 1, input=b'{"rev_id": 7, "note": "x"}\n')
    assert b"winnow fetch_text 1" in done.stderr
    assert site.lines("export", 1, "--all", "--csv")[1].startswith("7,")
    done = site.run(
        "merge_observations", write("rev_id,damaging\n7,1"), write("rev_id,damaging\n7,0")
    )
    assert json.loads(done.stdout) == {"rev_id": 7, "damaging": False}
    assert b"Conflicting labels: 1" in done.stderr
