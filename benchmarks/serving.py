"""Saving a label and getting the next diff, over HTTP: python -m benchmarks.serving [SIZE...]"""

import http.client
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.site import campaign_with_pool, serving

# isort: split
from django.db import connection
from django.test import Client

from labeling.campaigns.exports import ExportOptions, export_lines
from labeling.learning.rounds import run_round
from labeling.models import Campaign, Membership, User

SAVES = 300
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
        self.prefix, self.port = campaign.get_absolute_url(), port

    def label(self, count: int) -> list[float]:
        server = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

        def send(method: str, path: str, body: str | None = None) -> list[int]:
            server.request(method, self.prefix + path, body, self.headers)
            response = server.getresponse()
            response.read()
            return list(json.loads(response.headers["Winnow-Receipt"]))

        hand, seconds = send("GET", "label/"), []
        for _ in range(count):
            fields = {"task": hand[0], "volunteer": self.user.pk, "shortcut": hand[0] % 3}
            body = urlencode(fields | {"save_id": uuid4().hex, "have": " ".join(map(str, hand))})
            start = time.perf_counter()
            hand = send("POST", "answer/", body)
            seconds.append(time.perf_counter() - start)
        return seconds


def measure(size: int) -> str:
    campaign = campaign_with_pool(size)
    run_round(campaign)
    with serving() as port:
        alone = Volunteer(campaign, port).label(SAVES)
        crowd = [Volunteer(campaign, port) for _ in range(8)]
        start = time.perf_counter()
        with ThreadPoolExecutor(len(crowd)) as threads:
            list(threads.map(lambda volunteer: volunteer.label(SAVES), crowd))
        rate = len(crowd) * SAVES / (time.perf_counter() - start)
    start = time.perf_counter()
    sum(map(len, export_lines(campaign, ExportOptions(all=True))))
    export = time.perf_counter() - start
    return (
        f"| {connection.display_name} | {size:,} | {median(alone) * 1000:.1f} ms "
        f"| {rate:.0f} | {export:.1f} s |"
    )


if __name__ == "__main__":
    print("| Database | Tasks | Save and next, median | Labels a second, 8 clients | Export |")
    for size in map(int, sys.argv[1:] or ["20000", "200000"]):
        print(measure(size), flush=True)
