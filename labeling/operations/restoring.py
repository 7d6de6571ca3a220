"""Loading a backup into either kind of database, wholly or not at all."""

import gzip
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.operations import backup_format, schema
from labeling.operations.backup_format import Damaged, Header, Table, read
from labeling.operations.tables import (
    Migration,
    Model,
    count_on_after,
    fields_of,
    holds_work,
    present_tables,
    tables_after,
)
from labeling.support.database import copy_rows, refresh_statistics


def restore(file: IO[bytes], *, force: bool = False) -> int:
    """Builds the tables as the backup's release had them, fills them, and migrates on."""
    if not (stream := backup_format.opened(file)):
        raise Refusal(_("This is not a backup that Winnow can read."))
    header = read(stream, Header)
    tables = tables_after(header.migrations, _("A newer release made this backup."))
    if sorted(header.tables) != sorted(tables):
        raise Damaged
    with schema.schema_lock(), _one_transaction():
        if not force and holds_work():
            raise Refusal(_("The database is not empty. --force replaces all that it holds."))
        _rebuild(present_tables(), header.migrations, tables)
        count = sum(_load(stream, tables[name]) for name in header.tables)
        backup_format.expect_end(stream)
        refresh_statistics(*tables.values())
    schema.migrate()
    return count


@contextmanager
def _one_transaction() -> Iterator[None]:
    try:
        # SQLite alters tables only with foreign keys off, which no transaction may switch.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
            connection.check_constraints()
    except (DataError, IntegrityError) as error:
        reason = str(error).partition("\n")[0]
        raise Refusal(_("The database refused the backup: %s") % reason) from error


def _rebuild(old: Collection[str], migrations: list[Migration], new: Collection[str]) -> None:
    with connection.schema_editor() as editor:
        for table in old:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    latest_of_each_app = dict(sorted(migrations))
    MigrationExecutor(connection).migrate(list(latest_of_each_app.items()))
    # Any rows that a migration adds are in the backup too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(new)))
    if connection.vendor == "postgresql":  # Adding a foreign key leaves it checked at once.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def _load(stream: gzip.GzipFile, model: Model) -> int:
    table, known = read(stream, Table), fields_of(model)
    if sorted(table.columns) != sorted(known):
        raise Damaged
    fields = [known[column] for column in table.columns]
    shape, count = backup_format.batch_shape(fields), 0
    while batch := read(stream, shape):
        copy_rows(model, table.columns, _for_database(batch, fields))
        count += len(batch)
    count_on_after(model, table.last_id)
    return count


def _for_database(rows: list[Any], fields: list["models.Field[Any, Any]"]) -> list[Any]:
    """psycopg knows times and UUIDs. SQLite needs them spelt as Django does."""
    if connection.vendor == "sqlite":
        rows, database = list(map(list, rows)), transaction.get_connection()
        for at, field in enumerate(fields):
            if field.get_internal_type() in backup_format.TYPES:
                for row in rows:
                    row[at] = field.get_db_prep_save(row[at], database)
    return rows
