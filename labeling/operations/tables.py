"""The tables that given migrations make, which need not be those of today's models."""

from collections.abc import Collection
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.models import Heartbeat

Migration = tuple[str, str]
Model = type[models.Model]


def tables_after(migrations: Collection[Migration], too_new: str) -> dict[str, Model]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - loader.graph.nodes.keys()):
        raise Refusal(too_new + " " + _("This one lacks the migration %s.") % ".".join(unknown[0]))
    apps = loader.project_state(list(migrations)).apps
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def fields_of(model: Model) -> dict[str, "models.Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.concrete_fields}


def present_tables() -> list[str]:
    """Winnow's, even those of a newer release, and nobody else's."""
    known = {
        *connection.introspection.django_table_names(),
        MigrationRecorder.Migration._meta.db_table,
    }
    names = connection.introspection.table_names()
    return [name for name in names if name in known or name.startswith("labeling_")]


def holds_work() -> bool:
    return any(map(_holds_work, present_tables()))


def _holds_work(table: str) -> bool:
    if not table.startswith("labeling_") or table == Heartbeat._meta.db_table:
        return False
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
        return cursor.fetchone() is not None


def last_id(model: Model) -> int:
    if not model._meta.auto_field:
        return 0
    query = {
        "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id')::regclass)",
    }[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(query, [model._meta.db_table])
        return int(cursor.fetchone()[0] or 0)


def count_on_after(model: Model, given_out: int) -> None:
    if not model._meta.auto_field:
        return
    table = model._meta.db_table
    highest = max(given_out, model._base_manager.aggregate(top=models.Max("pk", default=0))["top"])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, highest])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)", [table, highest + 1]
            )
