"""A throwaway site with a pool of any size. DATABASE_URL, if set, must name a scratch database."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django

HOME = tempfile.TemporaryDirectory(prefix="winnow-benchmark-")
os.environ |= {"WINNOW_HOME": HOME.name, "DJANGO_SETTINGS_MODULE": "labeling.settings"}
django.setup()

from django.core.management import call_command  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, models  # noqa: E402

from labeling.campaigns.setup import create_campaign  # noqa: E402
from labeling.imports.dumps import import_dumps  # noqa: E402
from labeling.models import Campaign, Edit, Item, ItemText  # noqa: E402
from labeling.practice.dump import write_dump  # noqa: E402
from labeling.store import pools  # noqa: E402
from labeling.store.items import look_up  # noqa: E402
from labeling.support.batching import batches  # noqa: E402

STRIDE = 10_000  # Above every id in the practice wiki.


def migrate() -> None:
    call_command("migrate", verbosity=0)
    call_command("flush", interactive=False, verbosity=0)


@contextmanager
def serving() -> Iterator[int]:
    """The port of a web server, with no worker."""
    command = [sys.executable, "manage.py", "serve", "--only=web", "--bind=127.0.0.1:0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield int(re.findall(r":(\d+)", server.stderr.readline())[0])
        finally:
            server.terminate()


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
