"""How `serve` starts, and how it and `backup` end."""

import os
import signal
import subprocess

import httpx
import psutil
import pytest
from django.urls import reverse

from labeling.operations.balancing import REQUESTS_PER_MOVE
from tests.sites import has_ended
from tests.system.test_operations import client_for
from tests.waiting import wait_for

pytestmark = pytest.mark.slow


def test_a_new_server_warns_only_of_what_it_does_not_start(site, unused_port):
    site.run("new_campaign", "testwiki", "Terns")
    [link] = site.lines("sign_in_link", "Root", "--new-site-admin")
    # With no broker to be had, the worker cannot answer before the page is asked for.
    site.env |= {"BROKER_URL": f"redis://127.0.0.1:{unused_port}", "WEB_CONCURRENCY": "1"}
    site.serve("--only", "web", "worker")
    with client_for(site, follow_redirects=True) as client:
        client.get(httpx.URL(link).path)
        assert ">importer, scheduler<" in client.get(reverse("campaign", args=[1])).text
        odd = {"Content-Type": "text/plain; charset=hex"}
        assert client.get("/?a=b", headers=odd).status_code == 415


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux tells a process of its parent's death.")
def test_a_killed_server_leaves_nothing_on_its_port(site):
    site.env["WEB_CONCURRENCY"] = "1"
    server = site.serve("--only", "web", "scheduler")
    with client_for(site) as client:
        wait_for(lambda: client.get("/ready").raise_for_status().json()["scheduler"])
    family = server.children(recursive=True)
    assert len(family) == 3
    server.kill()
    wait_for(lambda: all(map(has_ended, family)))


def test_a_connection_is_kept_but_not_for_ever(site):
    site.env["WEB_CONCURRENCY"] = "1"
    site.serve("--only", "web")
    with client_for(site) as client:
        ends = [client.get("/health").headers["Connection"] for _ in range(2 * REQUESTS_PER_MOVE)]
    assert ends.count("close") == 2


def test_a_server_under_nohup_outlives_its_terminal(site):
    site.command.insert(0, "nohup")
    server = site.start("serve", "--only", "scheduler")
    [scheduler] = wait_for(server.children)
    server.send_signal(signal.SIGHUP)
    scheduler.kill()
    wait_for(lambda: "Restarting it" in site.log or has_ended(server))
    assert not has_ended(server)
    server.terminate()
    assert server.wait() == 0


def test_a_backup_that_nobody_received_has_failed(site):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        command = [*site.command, "backup", "-"]
        done = subprocess.run(command, env=site.env, stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "CommandError: The backup is cut short or damaged.\n"


def test_a_backup_that_is_stopped_leaves_no_draft(site):
    script = (
        "import os, signal; from django.core.management import call_command;"
        "from labeling.operations import backups;"
        "backups.last_id = lambda model: os.kill(os.getpid(), signal.SIGTERM);"
        "call_command('backup', 'site.backup')"
    )
    assert site.run("shell", "--no-imports", "-c", script, check=False).returncode == 143
    assert [path.name for path in site.folder.iterdir()] == ["home"]
