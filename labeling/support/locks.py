"""Locks in the database. A `locked_until` expires when its holder dies."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from labeling.models import Wiki
from labeling.models.assessments import TrialQuerySet

logger = logging.getLogger(__name__)

LOCK_TIME = timedelta(seconds=30)


def lock_wiki(wiki: Wiki) -> None:
    """Imports into one wiki take turns to write. Labeling never needs this lock."""
    Wiki.objects.select_for_update(no_key=True).get(pk=wiki.pk)


def run_claimed(row: TrialQuerySet[Any], field: str, work: Callable[[Any], object]) -> None:
    """Unless another process has the row: store what `work` makes of it, or why it failed."""
    if not row.unclaimed().update(locked_until=expiry()):
        return
    try:
        with lock_kept(row):
            outcome = {field: work(row.select_related("campaign").get())}
    except Exception as error:
        logger.exception("%s failed", row.model.__name__)
        outcome = {"error": str(error) or repr(error)}
    row.update(ended_at=timezone.now(), **outcome)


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
