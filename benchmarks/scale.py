"""Runs a benchmark on pools of several sizes, and sets the results side by side.

Each pool is built once, as the database `winnow_figures_SIZE`, and only ever copied.
"""

import logging
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from django.core.management import call_command
from django.db import connection

from benchmarks import databases, isolation, markdown
from benchmarks.crowd import add_labels
from benchmarks.site import campaign_with_pool
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign

SIZES = (20_000, 200_000, 1_000_000)
LABELS, MOST_LABELS_A_TASK = 100_000, 5

logger = logging.getLogger(__name__)


def tables(name: str, sizes: Sequence[int]) -> str:
    results = {}
    for size in sizes:
        with databases.scratch(template(size)) as copy:
            results[f"{size:,} tasks"] = isolation.call("scale:measure", name, database=copy)
        logger.info("%s at %s tasks:\n%s", name, f"{size:,}", results[f"{size:,} tasks"])
    return markdown.side_by_side(results)


@cache
def template(size: int) -> str:
    name = f"winnow_figures_{size}"
    if databases.exists(name):
        isolation.call("scale:upgrade", database=name)
        # A migration that is still being written changes without being applied again.
        if lacking := _current_schema() - databases.schema(name):
            logger.warning("%s lacks %s. Drop it to have it rebuilt.", name, sorted(lacking))
    else:
        logger.info("Building %s", name)
        with databases.scratch() as draft:
            isolation.call("scale:build", size, database=draft)
            databases.keep(draft, name)
    return name


@cache
def _current_schema() -> set[str]:
    with databases.scratch() as empty:
        isolation.call("scale:upgrade", database=empty)
        return databases.schema(empty)


def upgrade() -> None:
    call_command("migrate", verbosity=0)


def build(size: int) -> None:
    campaign = campaign_with_pool(size)
    add_labels(campaign, min(LABELS, size * MOST_LABELS_A_TASK))
    run_round_now(campaign)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def measure(name: str) -> str:
    return import_module(f"benchmarks.{name}").tables(Campaign.objects.get())
