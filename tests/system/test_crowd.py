import os
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from benchmarks.drill.volunteers import Volunteer
from learner.choices import DEFAULT_STRATEGY
from tests.builders import dump, eventful_history, page
from tests.sites import has_ended
from tests.waiting import PATIENCE_SECONDS, wait_for

pytestmark = pytest.mark.slow


def label(volunteer, presses):
    volunteer.ask_for_cards()
    for _ in range(presses):
        volunteer.press()
        assert volunteer.deliver()
    assert volunteer.refusals == []


def labelled(volunteer):
    return len({save.task for save in volunteer.acknowledged if save.answers})


@pytest.fixture
def gather(site, write):
    site.run("new_campaign", "testwiki", "Terns", "damaging_and_goodfaith", "DiffToPrevious", 2)
    site.run("import_dump", 1, write(dump(page(eventful_history(200)))))
    with ExitStack() as stack:

        def client():
            return stack.enter_context(httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False))

        yield lambda count: [
            Volunteer(client(), link, f"V{n}")
            for n, link in enumerate(site.lines("invite", 1, "--count", count, "--role", "admin"))
        ]


def together(crowd, limit):
    with ThreadPoolExecutor(len(crowd)) as threads:
        list(threads.map(lambda volunteer: label(volunteer, limit), crowd))


def to_the_end(crowd):
    """A skip can free a task after all the others have looked for the last time."""
    while busy := list(filter(has_cards, crowd)):
        assert not any(set(each.hand) & set(each.answered) for each in busy)
        together(busy, 200)


def has_cards(volunteer):
    volunteer.ask_for_cards()
    return volunteer.hand


def test_eight_volunteers_with_the_worker_killed(site, gather):
    web = site.serve("--only", "web", "scheduler")
    worker = site.start("serve", "--only", "worker")
    crowd = gather(8)

    def figures():
        return crowd[0].client.get(crowd[0].url.join("..")).text

    together(crowd, 15)
    wait_for(lambda: DEFAULT_STRATEGY in figures())
    os.killpg(worker.pid, signal.SIGKILL)
    to_the_end(crowd)

    rows = site.export("--votes")
    assert [len({vote["labeler"] for vote in row["votes"]}) for row in rows] == [2] * 200
    assert Counter(vote["labeler"] for row in rows for vote in row["votes"]) == {
        volunteer.name: labelled(volunteer) for volunteer in crowd
    }
    assert "Traceback" not in site.log
    for process in web.children(recursive=True):
        if "gunicorn" in process.cmdline() and Path("/proc").exists():
            assert "sklearn" not in Path(f"/proc/{process.pid}/maps").read_text()


def test_a_process_that_dies_is_started_again(site, gather):
    site.env["WEB_CONCURRENCY"] = "1"  # So that an answer shows that every process has started.
    server = site.serve("--only", "web")
    [volunteer] = gather(1)
    family = server.children(recursive=True)
    for process in family:
        with suppress(psutil.NoSuchProcess):  # An orphan leaves by itself.
            process.kill()
    wait_for(lambda: all(map(has_ended, family)))
    label(volunteer, 3)
    assert len(site.export()) == labelled(volunteer) > 0


def test_labeling_goes_on_with_the_broker_down(site, gather, unused_port):
    site.env["BROKER_URL"] = f"redis://127.0.0.1:{unused_port}"
    site.run("train", 1)
    site.serve("--only", "web")
    [volunteer] = gather(1)
    label(volunteer, 10)
    assert len(site.export()) == labelled(volunteer) > 0
    assert "broker is unreachable" in site.log
