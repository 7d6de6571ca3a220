"""Which kinds of background process are alive. The database keeps it, by its own clock."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.db.models.functions import Now

from labeling.models import Heartbeat
from labeling.support.database import OUTAGES

logger = logging.getLogger(__name__)

PROCESSES = ("worker", "importer", "scheduler")
BEAT_SECONDS = 10
PATIENCE = timedelta(seconds=6 * BEAT_SECONDS)


def expect(processes: Collection[str]) -> None:
    """They are starting. Until one has answered, starting it again buys it no more time."""
    with _recording("server"):
        starts = [Heartbeat(process=_starting(each), seen_at=Now()) for each in processes]
        Heartbeat.objects.bulk_create(starts, ignore_conflicts=True)


def beat(process: str) -> None:
    with _recording(process):
        Heartbeat.objects.bulk_create(
            [Heartbeat(process=process, seen_at=Now())],
            update_conflicts=True,
            unique_fields=["process"],
            update_fields=["seen_at"],
        )
        Heartbeat.objects.filter(process=_starting(process)).delete()


def silent_processes() -> list[str]:
    recent = _recent()
    return [process for process in PROCESSES if process not in recent]


def overdue_processes() -> list[str]:
    """The silent ones, but for those that have only just been started."""
    recent = _recent()
    return [each for each in PROCESSES if recent.isdisjoint({each, _starting(each)})]


def _starting(process: str) -> str:
    return f"{process} start"


def _recent() -> set[str]:
    recent = Heartbeat.objects.filter(seen_at__gt=Now() - PATIENCE)
    return set(recent.values_list("process", flat=True))


@contextmanager
def _recording(who: str) -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        logger.warning("The %s cannot reach the database.", who, exc_info=error)
    finally:
        connection.close()  # A worker forks, and its children must not share the connection.
