"""Saving a label and getting the next diff, over HTTP, as the labeling page does."""

import http.client
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from urllib.parse import urlencode
from uuid import uuid4

import psutil
from django.test import Client
from django.utils import timezone
from tabulate import tabulate

from benchmarks.site import serving
from labeling.models import Campaign, Membership, Round, User

WARM_UP, SAVES, CLIENTS = 60, 500, 8
CROWD, CROWD_SECONDS, PAUSE_SECONDS = 200, 60, (2, 6)
CSRF = "a" * 32


class Volunteer:
    def __init__(self, campaign: Campaign, port: int) -> None:
        self.user = User.objects.create(username=uuid4().hex)
        Membership.objects.create(campaign=campaign, user=self.user)
        client = Client()
        client.force_login(self.user)
        self.headers = {
            "Cookie": f"winnow_session={client.session.session_key}; winnow_csrf={CSRF}",
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.prefix = campaign.get_absolute_url()
        self.server = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.hand: list[int] = []

    def label(self, count: int) -> list[float]:
        """The seconds that each took, with no pause between."""
        self.server.close()  # The server may have, while another client had its turn.
        return [self._answer() for _ in range(count)]

    def label_at_leisure(self, until: float) -> list[float]:
        time.sleep(random.uniform(0, max(PAUSE_SECONDS)))
        seconds = []
        while time.monotonic() < until:
            seconds.append(self._answer())
            self.server.close()  # As a proxy would, in the pause.
            time.sleep(random.uniform(*PAUSE_SECONDS))
        return seconds

    def _answer(self) -> float:
        self.hand = self.hand or self._send("GET", "label/")
        task, have = self.hand[0], " ".join(map(str, self.hand))
        fields = {"task": task, "volunteer": self.user.pk, "shortcut": task % 3, "have": have}
        start = time.perf_counter()
        self.hand = self._send("POST", "answer/", urlencode(fields | {"save_id": uuid4().hex}))
        return time.perf_counter() - start

    def _send(self, method: str, path: str, body: str | None = None) -> list[int]:
        self.server.request(method, self.prefix + path, body, self.headers)
        response = self.server.getresponse()
        response.read()
        return list(json.loads(response.headers["Winnow-Receipt"]))


def at_full_speed(campaign: Campaign) -> dict[str, str]:
    with serving() as port, ThreadPoolExecutor(CLIENTS) as threads:
        clients = [Volunteer(campaign, port) for _ in range(CLIENTS)]
        list(threads.map(lambda each: each.label(WARM_UP), clients))
        start = time.perf_counter()
        list(threads.map(lambda each: each.label(SAVES), clients))
        rate = CLIENTS * SAVES / (time.perf_counter() - start)
        alone = Volunteer(campaign, port).label(SAVES)
        web = (each for each in psutil.Process().children(True) if "gunicorn" in each.cmdline())
        memory = max(each.memory_info().rss for each in web)
    return {
        "Save a label and get the next diff, median": f"{median(alone) * 1000:.1f} ms",
        f"Labels a second, {CLIENTS} clients": f"{rate:.0f}",
        "Memory of a web process": f"{memory / 1e6:.0f} MB",
    }


def in_a_crowd(campaign: Campaign) -> dict[str, str]:
    with serving(workers=True) as port, ThreadPoolExecutor(CROWD) as threads:
        crowd = [Volunteer(campaign, port) for _ in range(CROWD)]
        Volunteer(campaign, port).label(WARM_UP)
        began, until = timezone.now(), time.monotonic() + CROWD_SECONDS
        times = threads.map(lambda each: each.label_at_leisure(until), crowd)
        seconds = [one for each in times for one in each]
        rounds = campaign.rounds.filter(status=Round.Status.FINISHED, ended_at__gt=began).count()
    slow = quantiles(seconds, n=20)[-1]
    return {
        f"{CROWD} volunteers while rounds run, p95": f"{slow * 1000:.0f} ms",
        f"… rounds finished in those {CROWD_SECONDS} s": str(rounds),
    }


def rows(campaign: Campaign) -> dict[str, str]:
    return at_full_speed(campaign) | in_a_crowd(campaign)


def tables(campaign: Campaign) -> str:
    return str(tabulate(rows(campaign).items(), ["Labeling", "Winnow"], "github"))
