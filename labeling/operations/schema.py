"""Bringing the database up to this release, one process at a time."""

import pkgutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from labeling import migrations

LOCK_KEY = int.from_bytes(b"winnow")


def migrate() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


def is_current() -> bool:
    """Without loading a migration. A database that a later release has migrated counts."""
    ours = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    applied = MigrationRecorder(connection).migration_qs.filter(app="labeling")
    return ours <= set(applied.values_list("name", flat=True))


@contextmanager
def schema_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.WINNOW_HOME / "migrate.lock"):
            yield
        return
    # A transaction's lock, on a connection of its own: PgBouncer would mislay a session's.
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_KEY])
        yield
