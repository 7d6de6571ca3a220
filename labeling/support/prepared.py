"""Queries that are built once, for the path from one label to the next.

Turning a queryset into SQL takes Django several times as long as the database takes to run it, and
planning it takes PostgreSQL as long again. A function under `@reading` or `@updating` is called
once, with a `Slot` for each positional parameter, and later calls only fill those in. Keyword
arguments are constants: each combination of them is a statement of its own.

This is the one module that leans on the ORM's compiler.
"""

import select
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, wraps
from inspect import signature
from typing import Any, NamedTuple, cast

from django.db import connections, models
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, QuerySet, prefetch_related_objects
from django.db.models.query import (
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)
from django.db.models.sql import UpdateQuery

Update = tuple[QuerySet[Any], Mapping[str, Any]]  # The rows, and their new values.


class Write(NamedTuple):
    """A change to the database, which happens when it is passed to `write`."""

    sql: str
    values: list[Any]


class Slot(models.Expression):
    """Where an argument will go."""

    def __init__(self, position: int) -> None:
        super().__init__(models.BigIntegerField())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def reading(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Gives instances, tuples or flat values, as the queryset would."""
    statement = cache(lambda **constants: _Select(build(*_slots(build), **constants)))
    return wraps(build)(lambda *values, **constants: statement(**constants).rows(values))


def updating(build: Callable[..., Update]) -> Callable[..., Write]:
    @cache
    def statement(**constants: Any) -> _Statement:
        rows, changes = build(*_slots(build), **constants)
        query = cast(UpdateQuery, rows.query.chain(UpdateQuery))
        query.add_update_values(dict(changes))
        query.clear_select_clause()
        return _Statement(query.get_compiler(rows.db))

    return wraps(build)(lambda *values, **constants: Write(*statement(**constants).bound(values)))


def insertion(
    instances: Sequence[Model], *, unique: tuple[str, ...] = (), renewed: tuple[str, ...] = ()
) -> Write:
    """Sets no keys. A row that clashes on the `unique` columns has its `renewed` ones replaced."""
    database = connections["default"]
    sql, fields = _insertion(type(instances[0]), len(instances), unique, renewed)
    values = [
        field.get_db_prep_save(getattr(instance, field.attname), database)
        for instance in instances
        for field in fields
    ]
    return Write(sql, values)


def write(*writes: Write) -> int:
    """The number of rows that the last one changed.

    PostgreSQL gets them as one statement, so none may read or change what another changes.
    """
    database = connections["default"]
    if database.vendor == "postgresql" and len(writes) > 1:
        earlier = ", ".join(f"write_{at} AS ({each.sql})" for at, each in enumerate(writes[:-1]))
        values = [value for each in writes for value in each.values]
        writes = (Write(f"WITH {earlier} {writes[-1].sql}", values),)
    with _cursor(database) as cursor:
        for each in writes:
            cursor.execute(*each)
        return int(cursor.rowcount)


class _Statement:
    def __init__(self, compiler: Any) -> None:
        database = compiler.connection
        self.sql, self.parameters = compiler.as_sql()
        if database.vendor == "postgresql":
            # A plan that is kept can use a partial index only if it sees the constants.
            parts = (
                "%s" if isinstance(x, Slot) else _literal(database, x) for x in self.parameters
            )
            self.sql = self.sql.replace("%%", "%%%%") % tuple(parts)
            self.parameters = [each for each in self.parameters if isinstance(each, Slot)]

    def bound(self, values: Sequence[Any]) -> tuple[str, list[Any]]:
        database = connections["default"]
        return self.sql, [
            _adapted(database, values[each.position]) if isinstance(each, Slot) else each
            for each in self.parameters
        ]


class _Select(_Statement):
    def __init__(self, queryset: Any) -> None:
        self.queryset = queryset
        self.compiler = compiler = queryset.query.get_compiler(queryset.db)
        super().__init__(compiler)
        self.converters = compiler.get_converters([each[0] for each in compiler.select])
        if queryset._iterable_class is ModelIterable:
            self.positions = compiler.klass_info["select_fields"]
            self.names = [compiler.select[at][0].target.attname for at in self.positions]
            relations = compiler.klass_info, compiler.select, queryset.db
            self.related = get_related_populators(*relations)  # type: ignore[call-arg]

    def rows(self, values: Sequence[Any]) -> list[Any]:
        with _cursor(connections["default"]) as cursor:
            cursor.execute(*self.bound(values))
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        if self.queryset._iterable_class is FlatValuesListIterable:
            return [row[0] for row in rows]
        if self.queryset._iterable_class is not ModelIterable:
            return list(map(tuple, rows))
        instances = list(map(self._instance, rows))
        prefetch_related_objects(instances, *self.queryset._prefetch_related_lookups)
        return instances

    def _instance(self, row: Sequence[Any]) -> Model:
        own = [row[at] for at in self.positions]
        instance: Model = self.queryset.model.from_db("default", self.names, own)
        for populator in self.related:
            populator.populate(row, instance)
        for name, at in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[at])
        return instance


def _slots(build: Callable[..., Any]) -> list[Slot]:
    parameters = signature(build).parameters.values()
    return [Slot(at) for at, each in enumerate(parameters) if each.kind != each.KEYWORD_ONLY]


@cache
def _insertion(
    model: type[Model], count: int, unique: tuple[str, ...], renewed: tuple[str, ...]
) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {rows}"
    if unique:
        changes = ", ".join(f'"{name}" = EXCLUDED."{name}"' for name in renewed)
        sql += f" ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changes}"
    return sql, fields


def _cursor(database: Any) -> CursorWrapper:
    """Django's own cursors paste values into the SQL, which PostgreSQL must then plan afresh."""
    if database.vendor != "postgresql":
        return cast(CursorWrapper, database.cursor())
    if not database.health_check_done:
        database.health_check_done = _is_quiet(database.connection)
        database.close_if_health_check_failed()
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        cursor = database.Database.Cursor(database.connection)
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    return cast(CursorWrapper, wrap(cursor))


def _is_quiet(connection: Any) -> bool:
    """A connection that was cut while idle has something to read, so any other needs no ping."""
    if connection is None or connection.closed:
        return False
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return not watcher.poll(0)


def _literal(database: Any, value: Any) -> str:
    quoted: str = database.ops.compose_sql("%s", [value])
    return quoted.replace("%", "%%")


def _adapted(database: Any, value: Any) -> Any:
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    if isinstance(value, dict) or (isinstance(value, list) and database.vendor == "sqlite"):
        return database.ops.adapt_json_value(value, None)
    if isinstance(value, int) and value.bit_length() > 63 and database.vendor == "sqlite":
        return str(value)  # An absurd id matches no row, but SQLite cannot bind it.
    return value
