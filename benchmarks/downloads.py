"""Whole exports, each from a process of its own, so that its peak memory shows. Linux only."""

import http.client
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from django.urls import reverse

from benchmarks.markdown import table
from benchmarks.site import serving
from labeling.community.accounts import replace_api_token
from labeling.models import Campaign, ReadKey, User

RUNS, CHUNK = 3, 2**20
Run = Callable[[], float]  # Gives its peak memory in MB.


def tables(campaign: Campaign) -> str:
    admin = User.objects.create(username="Exporter", is_site_admin=True)
    key = ReadKey.objects.issue(campaign=campaign)
    export = reverse("export", args=[campaign.pk])
    tasks = reverse("wikilabels-campaign", args=[campaign.wiki.name, campaign.pk])
    try:
        with serving() as port:
            fetch = partial(_fetch, port, {"Authorization": f"Bearer {replace_api_token(admin)}"})
            rows = [
                _row("Download and API, all tasks", partial(fetch, f"{export}?all=1")),
                _row("The same, gzipped", partial(fetch, f"{export}?all=1", "gzip")),
                _row("Wiki Labels’ `?tasks`", partial(fetch, f"{tasks}?tasks&key={key}")),
            ]
    finally:
        admin.delete()
        ReadKey.objects.opened_by(key).delete()
    rows += [
        _row(f"`export {options}`, with start-up", partial(_command, campaign, options))
        for options in ("--all", "--all --votes", "--all --csv")
    ]
    return table(["Export", "Median", "Peak memory"], rows)


def _row(name: str, run: Run) -> tuple[str, str, str]:
    seconds, peaks = [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        peaks.append(run())
        seconds.append(time.perf_counter() - start)
    return name, f"{median(seconds):.1f} s", f"{max(peaks):.0f} MB"


def _fetch(port: int, headers: dict[str, str], path: str, encoding: str = "identity") -> float:
    server = http.client.HTTPConnection("127.0.0.1", port, timeout=300)
    server.request("GET", path, headers=headers | {"Accept-Encoding": encoding})
    with server.getresponse() as response:
        if response.status != http.HTTPStatus.OK:
            raise SystemExit(f"An export answered {response.status}.")
        while response.read(CHUNK):
            pass
    server.close()
    return max(map(_peak, _web_workers(Path("/proc/self"))))


def _command(campaign: Campaign, options: str) -> float:
    command = [sys.executable, "manage.py", "export", str(campaign.pk), *options.split()]
    peak = 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.stdout.read(CHUNK):
            peak = max(peak, _peak(Path(f"/proc/{process.pid}")))
    if process.returncode:
        raise SystemExit(f"export {options} failed.")
    return peak


def _web_workers(process: Path) -> Iterator[Path]:
    listings = process.glob("task/*/children")
    children = [Path("/proc", pid) for each in listings for pid in each.read_text().split()]
    if not children and "gunicorn" in (process / "cmdline").read_text():
        yield process
    for child in children:
        yield from _web_workers(child)


def _peak(process: Path) -> float:
    """`getrusage` would start from this process's own peak."""
    found = re.search(r"VmHWM:\s+(\d+)", (process / "status").read_text())
    return int(found[1]) / 1000 if found else 0
