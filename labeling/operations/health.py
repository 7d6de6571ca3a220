"""Whether this process can serve volunteers, and how the rest of the site is."""

from typing import Any

from django.db import DatabaseError
from kombu.exceptions import KombuError

from labeling.celery import app
from labeling.operations import heartbeats, schema
from labeling.support.database import OUTAGES


def readiness() -> dict[str, Any]:
    """Labeling goes on without broker and workers, so they are reported and decide nothing."""
    has_database, is_migrated, silent = True, False, list(heartbeats.PROCESSES)
    try:
        if is_migrated := schema.is_current():
            silent = heartbeats.silent_processes()
    except OUTAGES:
        has_database = False
    except DatabaseError:  # It answers, and lacks a table.
        is_migrated = False
    return {
        "ready": has_database and is_migrated,
        "database": has_database,
        "migrations": is_migrated,
        "broker": _broker_answers(),
    } | {process: process not in silent for process in heartbeats.PROCESSES}


def _broker_answers() -> bool:
    with app.connection_for_write(connect_timeout=1) as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except (KombuError, OSError):
            return False
    return True
