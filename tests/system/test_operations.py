import json
import os
import socket

import httpx
import pytest

from tests.builders import dump, eventful_history, page
from tests.system.test_upgrades import RELEASES, exported_now, unpack
from tests.waiting import wait_for

pytestmark = pytest.mark.slow

# A named pipe holds an import at its first read, for as long as nobody writes to it.
QUEUE_IMPORT = """
from labeling.imports.requests import create_job, run_in_background
from labeling.models import Campaign
for campaign in Campaign.objects.filter(pk__in={campaigns}):
    run_in_background(create_job(campaign, {kind!r}, paths=[{path!r}], rules={{}}))
"""


def client_for(site, **options):
    address = (site.folder / "home/address").read_text()
    return httpx.Client(base_url=address, timeout=90, trust_env=False, **options)


def jobs_logged(site, name):
    return [line for line in map(json.loads, site.log.splitlines()) if line.get("job") == name]


def queue_import(site, campaigns, kind, path):
    site.run("shell", "-c", QUEUE_IMPORT.format(campaigns=campaigns, kind=kind, path=str(path)))


@pytest.mark.parametrize("packed", RELEASES, ids=lambda path: path.name)
def test_a_released_site_moves_to_another_database_and_back(site, other_site, packed):
    """The other database is PostgreSQL wherever the suite runs on that."""
    then, backup = unpack(site, packed), site.folder / "site.backup"
    migrations = site.count("django_migrations")
    site.run("backup", backup)
    assert site.count("django_migrations") == migrations

    other_site.run("restore", backup)
    assert exported_now(other_site) == then
    edit = json.dumps({"rev_id": then[0]["rev_id"]}).encode()
    scores = other_site.run("score", 1, "-", input=edit).stdout
    assert json.loads(scores)["probability"].keys() == {"damaging", "goodfaith"}

    site.run("restore", "--force", "-", input=other_site.run("backup", "-").stdout)
    assert exported_now(site) == then
    assert site.run("score", 1, "-", input=edit).stdout == scores
    assert site.count("labeling_round") == other_site.count("labeling_round")


def test_machines_that_start_together_migrate_once(site):
    machines = []
    for number in range(3):
        if site.env["DATABASE_URL"]:
            site.env["WINNOW_HOME"] = str(site.folder / f"home-{number}")
        machines.append(site.start("sign_in_link", f"Admin {number}", "--new-site-admin"))
    assert [machine.wait() for machine in machines] == [0, 0, 0], site.log
    assert site.count("labeling_user") == 3


def test_an_https_site_passes_the_deployment_check(site):
    site.env["WINNOW_URL"] = "https://winnow.example.org"
    assert site.lines("check", "--deploy") == ["System check identified no issues (0 silenced)."]


def test_a_web_process_scores_without_scikit_learn(site):
    rev_id = unpack(site)[0]["rev_id"]
    edit = json.dumps({"rev_id": rev_id}).encode()
    expected = json.loads(site.run("score", 1, "-", input=edit).stdout)["probability"]["damaging"]
    site.env["WEB_CONCURRENCY"] = "1"
    [link] = site.lines("sign_in_link", "Root", "--new-site-admin")
    server = site.serve("--only", "web")
    with client_for(site, follow_redirects=True) as client:
        client.get(httpx.URL(link).path)
        web = server.children(recursive=True)
        [wiki] = client.get("/v3/scores/").json()
        scores = client.get(f"/v3/scores/{wiki}/?revids={rev_id}").json()[wiki]["scores"]
        posted = client.post(
            f"/v3/scores/{wiki}/",
            json={"parent_text": "A tern. " * 20_000, "text": "lol"},
            headers={"X-CSRFToken": client.cookies["winnow_csrf"]},
        )
    assert scores[str(rev_id)]["damaging"]["score"]["probability"]["true"] == expected
    assert "score" in posted.json()[wiki]["scores"]["edit"]["damaging"]
    assert len(web) == 2
    for process in web:
        assert not any("numpy" in each.path for each in process.memory_maps())
        assert process.memory_info().rss < 100e6


def test_training_and_imports_never_wait_for_each_other(site, write):
    for name in ("Stuck", "Also stuck", "Free"):
        site.run("new_campaign", "testwiki", name)
    server = site.serve("--only", "web", "importer")
    site.run("shell", "-c", "from labeling.learning.schedule import *; request_round(3)")
    # A round is waiting, and nothing trains.
    queue_import(site, [3], "dumps", write(dump(page(eventful_history(30)))))
    assert wait_for(lambda: jobs_logged(site, "import"))[0]["state"] == "SUCCESS"
    assert (site.count("labeling_task"), site.count("labeling_round")) == (30, 0)

    os.mkfifo(pipe := site.folder / "endless.xml")
    queue_import(site, [1, 2], "dumps", pipe)
    site.start("serve", "--only", "worker", "scheduler")
    [first, *_] = wait_for(lambda: jobs_logged(site, "retrain"))
    assert (first["ids"], first["round"], first["status"]) == ([3], 1, "finished")
    assert first["seconds"] > 0
    assert len(jobs_logged(site, "import")) == 1

    # An importer whose every process is stuck still answers.
    site.run("shell", "-c", "Heartbeat.objects.filter(process='importer').delete()")
    with client_for(site) as client:
        wait_for(lambda: all(client.get("/ready").json().values()))
    web, importer = sorted(server.children(), key=lambda each: "celery" in each.cmdline())
    assert importer.nice() == min(19, web.nice() + 5)


def test_silent_servers_give_an_answer_and_not_a_hang(site):
    script = "from django.test import Client; print(Client().get('/ready').text)"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        site.env["DATABASE_URL"] = f"postgresql://{address}/winnow?connect_timeout=2"
        site.env["BROKER_URL"] = f"redis://{address}"
        report = json.loads(site.run("shell", "--no-imports", "-c", script, timeout=60).stdout)
    assert (report["ready"], report["database"], report["broker"]) == (False, False, False)
