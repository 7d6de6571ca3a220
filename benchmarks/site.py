"""A throwaway site with a pool of any size. DATABASE_URL, if set, must name a scratch database."""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models

from benchmarks import HOME
from labeling.campaigns.setup import create_campaign
from labeling.imports.dumps import import_dumps
from labeling.models import Campaign, Edit, Item, ItemText
from labeling.practice.dump import write_dump
from labeling.store import pools
from labeling.store.items import look_up
from labeling.support.batching import batches

STRIDE = 10_000  # Above every id in the practice wiki.


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes} MB"


def seconds_for(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def run_command(*arguments: object) -> Cost:
    """Its time, start-up included, and its peak memory."""
    words = [sys.executable, "tests/memory.py", sys.executable, "manage.py", *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(words, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{arguments[0]} failed:\n{done.stderr.decode()}")
    return Cost(time.perf_counter() - start, int(done.stdout.rsplit(maxsplit=1)[-1]))


def migrate() -> None:
    call_command("migrate", verbosity=0)
    call_command("flush", interactive=False, verbosity=0)


@contextmanager
def serving(*, workers: bool = False) -> Iterator[int]:
    """The port of a web server. What it says goes to a file, since an unread pipe would fill."""
    command = [sys.executable, "manage.py", "serve", "--bind=127.0.0.1:0"]
    command += [] if workers else ["--only=web"]
    log = Path(HOME.name, "serve.log")
    with (
        log.open("w") as output,
        running(command, stdout=subprocess.DEVNULL, stderr=output) as server,
    ):
        while not (address := re.search(r"127\.0\.0\.1:(\d+)\D", log.read_text())):
            if server.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield int(address[1])


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def campaign_with_pool(size: int) -> Campaign:
    """The practice wiki's edits, copied under new ids. Fit for timing, never for quality."""
    migrate()
    campaign = create_campaign(wiki="practicewiki", name="Timing")
    dump = Path(HOME.name, "practice.xml")
    write_dump(dump)
    originals = import_dumps(campaign, [dump]).added
    copies = size // originals
    shifted = f"{{}} + n * {STRIDE}".format
    key = f"CAST({shifted('CAST(key AS INTEGER)')} AS TEXT)"
    _copy(Item, copies, id=shifted("id"), key=key)
    _copy(Edit, copies, **{name: shifted(name) for name in ("item_id", "rev_id", "page_id")})
    _copy(ItemText, copies, item_id=shifted("item_id"))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Item]):
            cursor.execute(statement)
    keys = Item.objects.order_by("pk").values_list("key", flat=True)[:size]
    report = campaign.imports.create(sources=[])
    for batch in batches(keys, 5000):
        pools.add_tasks(report, look_up(campaign.wiki, batch), dict.fromkeys(batch, 1.0))
    pools.open_for_labeling(report)
    return campaign


def _copy(model: type[models.Model], copies: int, **changed: str) -> None:
    columns = [str(field.column) for field in model._meta.concrete_fields]
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    names = ", ".join(f'"{column}"' for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy "
            f"WHERE n < {copies}) INSERT INTO {table} ({names}) SELECT {values} FROM copy, {table}"
        )
