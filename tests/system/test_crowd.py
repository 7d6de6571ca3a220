from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
import pytest

from benchmarks.drill.volunteers import Volunteer
from learner.choices import DEFAULT_STRATEGY
from tests.builders import dump, eventful_history, page
from tests.waiting import wait_for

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
        yield lambda count: [
            Volunteer(stack.enter_context(httpx.Client(timeout=60, trust_env=False)), link, f"V{n}")
            for n, link in enumerate(site.lines("invite", 1, "--count", count, "--role", "admin"))
        ]


def together(crowd, limit):
    with ThreadPoolExecutor(len(crowd)) as threads:
        list(threads.map(lambda volunteer: label(volunteer, limit), crowd))


def test_eight_volunteers_with_the_worker_killed(site, gather):
    web = site.serve("--only", "web", "scheduler")
    worker = site.start("serve", "--only", "worker")
    crowd = gather(8)

    def figures():
        return crowd[0].client.get(crowd[0].url.join("..")).text

    together(crowd, 15)
    wait_for(lambda: DEFAULT_STRATEGY in figures())
    for process in [worker, *worker.children(recursive=True)]:
        process.kill()
    together(crowd, 200)
    together(crowd, 200)  # For any task that was locked just as someone last looked.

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
    server = site.serve("--only", "web")
    [volunteer] = gather(1)
    family = server.children(recursive=True)
    for process in family:
        process.kill()
    psutil.wait_procs(family)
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
