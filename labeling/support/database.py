"""The few things that Django's ORM does not offer, or only slowly, on SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import (
    DEFAULT_DB_ALIAS,
    InterfaceError,
    OperationalError,
    connection,
    connections,
    models,
    transaction,
)

from labeling.support.batching import batches

STREAMED_ROWS = 250

Rows = Iterable[Sequence[Any]]

# The database is away or busy. Work that meets this has not failed: like the work of a killed
# process, it is started again when its lock expires.
OUTAGES = (InterfaceError, OperationalError)
T = TypeVar("T")


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see the database as of one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # atomic() would begin by taking the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def streamed(rows: models.QuerySet[Any, T]) -> Iterator[list[T]]:
    """In batches so small that they are gone before the garbage collector takes an interest."""
    if connection.vendor == "postgresql" and connection.in_atomic_block:
        with connection.cursor() as cursor:  # Compiling would hold up the first row, to no gain.
            cursor.execute("SET LOCAL jit = off")
    return batches(rows.iterator(STREAMED_ROWS), STREAMED_ROWS)


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Rows, **shared: Any) -> None:
    """Like `bulk_create`, with no instances. Other fields take `shared` values or defaults."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    others = [field for name, field in fields.items() if name not in {*names, "id"}]
    values = [shared[f.attname] if f.attname in shared else f.get_default() for f in others]
    filled = [(f, value) for f, value in zip(others, values, strict=True) if value is not None]
    constants = tuple(field.get_db_prep_save(value, connection) for field, value in filled)
    columns = [*names, *(field.attname for field, _ in filled)]
    copy_rows(model, columns, [(*row, *constants) for row in _prepared(model, names, rows)])


def copy_rows(model: type[models.Model], columns: Sequence[str], rows: Sequence[Any]) -> None:
    """The fastest way in, for values that the database takes as they are."""
    target = f"{_quote(model._meta.db_table)} ({', '.join(map(_quote, columns))})"
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows
            )


def update_rows(model: type[models.Model], names: Sequence[str], rows: Rows) -> None:
    """Like `bulk_update`, at a small part of its cost. A row is its values, then its key."""
    changes = ", ".join(f"{_quote(name)} = %s" for name in names)
    table, key = _quote(model._meta.db_table), _quote(str(model._meta.pk.column))
    if prepared := list(_prepared(model, names, rows)):
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {table} SET {changes} WHERE {key} = %s", prepared)


def delete_rows(model: type[models.Model], keys: Sequence[int]) -> int:
    """Like `delete`, with no instances. What refers to the rows goes too, protected or not."""
    for relation in model._meta.related_objects:
        referring = relation.field.model._base_manager
        referring.filter(**{f"{relation.field.name}__among": keys}).delete()
    return model._base_manager.filter(pk__among=keys)._raw_delete(DEFAULT_DB_ALIAS)


def refresh_statistics(*tables: type[models.Model]) -> None:
    """PostgreSQL plans as if a table were still small until it next looks, which can be minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            names = ", ".join(_quote(table._meta.db_table) for table in tables)
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {names}")


def count_on_from(row: models.Model) -> None:
    """After a row was given its id by hand. Only PostgreSQL would hand that id out again."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(name, GREATEST(%s, pg_sequence_last_value(name::regclass)))"
                " FROM pg_get_serial_sequence(%s, 'id') AS name",
                [row.pk, row._meta.db_table],
            )


def _prepared(
    model: type[models.Model], names: Sequence[str], rows: Rows
) -> Iterator[Sequence[Any]]:
    """Numbers, text and bytes go to the database as they are. JSON and times do not."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    kinds = models.JSONField, models.DateTimeField
    encoded = [(at, fields[n]) for at, n in enumerate(names) if isinstance(fields[n], kinds)]
    database = connections[DEFAULT_DB_ALIAS]  # Each use of the `connection` proxy is a lookup.
    for row in rows:
        if encoded:
            row = list(row)
            for at, field in encoded:
                row[at] = None if row[at] is None else field.get_db_prep_save(row[at], database)
        yield row


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)
