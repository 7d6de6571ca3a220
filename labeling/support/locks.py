"""Locks in the database. A `locked_until` expires when its holder dies."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from labeling.models import Assignment, Wiki
from labeling.support.database import OUTAGES

logger = logging.getLogger(__name__)

LOCK_TIME = timedelta(seconds=30)
# Labels wait for each of an import's turns on SQLite, so these are kept short there.
ROWS_PER_TURN = 1000 if connection.vendor == "sqlite" else 5000
SQLITE_RETRY_SECONDS = 0.11  # Just over the longest that a waiting writer sleeps between tries.


def lock_wiki(wiki: Wiki) -> None:
    """Imports into one wiki take turns to write. Labeling never needs this lock."""
    Wiki.objects.select_for_update(no_key=True).get(pk=wiki.pk)


@contextmanager
def turn_to_write(wiki: Wiki) -> Iterator[None]:
    """One of an import's many short transactions, with the wiki's lock."""
    with transaction.atomic():
        lock_wiki(wiki)
        began = time.monotonic()
        yield
    _give_way(time.monotonic() - began)


def _give_way(held_seconds: float) -> None:
    """SQLite's writers do not queue for its one lock, so a label gets in only during a pause."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        at_work = Assignment.objects.leased().filter(expires_at__gt=timezone.now())
        if at_work.exists():
            time.sleep(min(held_seconds, SQLITE_RETRY_SECONDS))


def expiry() -> datetime:
    return timezone.now() + LOCK_TIME


@contextmanager
def lock_kept(row: QuerySet[Any]) -> Iterator[None]:
    """Renews the lock while this process lives, so it can be short however long the job takes."""
    done = Event()

    def renew() -> None:
        while not done.wait(LOCK_TIME.total_seconds() / 3):
            try:
                with closing(connection):  # Afresh each time, as the last may have been cut.
                    row.update(locked_until=expiry())
            except OUTAGES as error:
                logger.warning("A lock was not renewed: %s", error)

    renewer = Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()
