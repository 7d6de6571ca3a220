"""Locks that are a row's `locked_until`, so they expire when their holder dies."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

LOCK_TIME = timedelta(seconds=30)


def expiry() -> datetime:
    return timezone.now() + LOCK_TIME


@contextmanager
def lock_kept(row: QuerySet[Any]) -> Iterator[None]:
    """Renews the lock while this process lives, so it can be short however long the job takes."""
    done = Event()

    def renew() -> None:
        with closing(connection):
            while not done.wait(LOCK_TIME.total_seconds() / 3):
                row.update(locked_until=expiry())

    renewer = Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()
