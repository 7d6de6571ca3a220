import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import httpx
import psutil
import pytest

from learner.choices import DEFAULT_STRATEGY
from tests.builders import dump, eventful_history, page
from tests.waiting import wait_for


class Volunteer:
    """Speaks to the server as the labeling page does."""

    def __init__(self, client, invitation, name):
        self.client, self.name, self.saved = client, name, 0
        client.get(invitation)
        client.headers["X-CSRFToken"] = client.cookies["winnow_csrf"]
        account = {"username": name, "password1": "tern-gull-9", "password2": "tern-gull-9"}
        start = client.post(invitation, data=account, follow_redirects=True)
        client.headers.update({"X-CSRFToken": client.cookies["winnow_csrf"], "HX-Request": "true"})
        self.url = start.url
        self.id = re.search(r'data-volunteer="(\d+)"', start.text)[1]

    def label(self, limit):
        hand = self.hand(self.client.get(self.url))
        for _ in range(limit):
            if not hand:
                break
            fields = {"task": hand[0], "volunteer": self.id, "save_id": uuid4().hex}
            fields |= {"shortcut": hand[0] % 3, "have": " ".join(map(str, hand))}
            hand = self.hand(self.client.post(self.url.join("../answer/"), data=fields))
            self.saved += 1

    @staticmethod
    def hand(response):
        assert response.status_code == 200
        return [int(pk) for pk in re.findall(r"\d+", response.headers["Winnow-Receipt"])]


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
        list(threads.map(lambda volunteer: volunteer.label(limit), crowd))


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
        volunteer.name: volunteer.saved for volunteer in crowd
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
    volunteer.label(3)
    assert len(site.export()) == 3


def test_labeling_goes_on_with_the_broker_down(site, gather, unused_port):
    site.env["BROKER_URL"] = f"redis://127.0.0.1:{unused_port}"
    site.run("train", 1)
    site.serve("--only", "web")
    together(gather(1), 10)
    assert len(site.export()) == 10
    assert "broker is unreachable" in site.log
