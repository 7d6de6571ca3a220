"""A whole site at work: its processes, its volunteers, and a look into its tables."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import httpx
import psutil
import psycopg

from benchmarks.drill.volunteers import Save, Volunteer
from tests.builders import dump, eventful_history, page
from tests.sites import Site

VOLUNTEERS, LABELS_PER_TASK, EDITS = 8, 2, 3000
SAMPLE_SECONDS = 0.25
MISCOUNTED_TASKS = f"""
    SELECT task.id, count(*), task.vacancies
    FROM labeling_assignment AS served JOIN labeling_task AS task ON task.id = served.task_id
    WHERE served.state IN ('leased', 'labelled')
    GROUP BY task.id
    HAVING count(*) > {LABELS_PER_TASK} OR count(*) + task.vacancies != {LABELS_PER_TASK}
"""


class Stage:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.supervisors: dict[str, psutil.Process] = {}
        self.crowd: list[Volunteer] = []
        self.miscounted: set[tuple[int, int, int]] = set()  # At any moment that was sampled.

    @property
    def saves(self) -> list[Save]:
        """Those acknowledged, each person's in order."""
        return [save for volunteer in self.crowd for save in volunteer.acknowledged]

    def rows(self, query: str) -> list[Any]:
        url, file = self.site.env["DATABASE_URL"], self.site.folder / "home/winnow.sqlite3"
        database: Any = psycopg.connect(url) if url else sqlite3.connect(file)
        with closing(database):
            return list(database.execute(query))

    def processes(self, name: str) -> list[psutil.Process]:
        """Without the `winnow serve` that watches over them."""
        return self.supervisors[name].children(recursive=True)

    def write_dump(self, edits: int, *, first: int = 1) -> Path:
        path, starts = self.site.folder / f"{first}.xml", range(first, first + edits, 500)
        pages = (page(eventful_history(500, first=n), id=n, title=f"Tern {n}") for n in starts)
        path.write_text(dump(*pages))
        return path

    @contextmanager
    def under_load(self) -> Iterator[None]:
        stop = Event()
        with ThreadPoolExecutor(len(self.crowd) + 1) as threads:
            work = [threads.submit(volunteer.work, stop) for volunteer in self.crowd]
            work.append(threads.submit(self._sample, stop))
            try:
                yield
            finally:
                stop.set()
        for each in work:
            each.result()

    def _sample(self, stop: Event) -> None:
        while not stop.wait(SAMPLE_SECONDS):
            with suppress(psycopg.OperationalError):
                self.miscounted.update(self.rows(MISCOUNTED_TASKS))


@contextmanager
def staged(database_url: str = "", broker_url: str = "") -> Iterator[Stage]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="winnow-drill-")))
        site = stack.enter_context(closing(Site(folder, database_url)))
        site.env = {name: value for name, value in site.env.items() if "WINNOW_" not in name}
        site.env |= {"WINNOW_HOME": str(folder / "home"), "BROKER_URL": broker_url}
        stack.enter_context(_log_shown_on_error(site))
        stage = Stage(site)
        form = "damaging_and_goodfaith", "DiffToPrevious"
        site.run("new_campaign", "testwiki", "Drill", *form, LABELS_PER_TASK)
        site.run("import_dump", 1, stage.write_dump(EDITS), "--no-train")
        stage.supervisors["web"] = site.serve("--only", "web")
        stage.supervisors["worker"] = site.start("serve", "--only", "worker")
        site.start("serve", "--only", "importer", "scheduler")
        for number, link in enumerate(site.lines("invite", 1, "--count", VOLUNTEERS)):
            client = stack.enter_context(httpx.Client(timeout=30, trust_env=False))
            stage.crowd.append(Volunteer(client, link, f"Volunteer {number}"))
        yield stage


@contextmanager
def _log_shown_on_error(site: Site) -> Iterator[None]:
    (site.folder / "log").touch()
    try:
        yield
    except Exception as error:
        error.add_note(f"The end of the site's log:\n{site.log[-2000:]}")
        raise
