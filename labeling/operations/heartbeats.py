"""Which kinds of background process are alive. The database keeps it, by its own clock."""

import logging
from datetime import timedelta

from django.db import connection
from django.db.models.functions import Now

from labeling.models import Heartbeat
from labeling.support.database import OUTAGES

logger = logging.getLogger(__name__)

PROCESSES = ("worker", "importer", "scheduler")
BEAT_SECONDS = 10
PATIENCE = timedelta(seconds=6 * BEAT_SECONDS)


def beat(process: str) -> None:
    try:
        Heartbeat.objects.bulk_create(
            [Heartbeat(process=process, seen_at=Now())],
            update_conflicts=True,
            unique_fields=["process"],
            update_fields=["seen_at"],
        )
    except OUTAGES as error:
        logger.warning("The %s cannot reach the database.", process, exc_info=error)
    finally:
        connection.close()  # A worker forks, and its children must not share the connection.


def silent_processes() -> list[str]:
    recent = Heartbeat.objects.filter(seen_at__gt=Now() - PATIENCE)
    heard = set(recent.values_list("process", flat=True))
    return [process for process in PROCESSES if process not in heard]
