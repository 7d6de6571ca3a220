"""Quicker ways to pick rows, and to read their columns, by the thousand."""

import json
from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from django.db.models.functions import Cast

from labeling.support.prepared import Slot


@models.Field.register_lookup
class Among(models.Lookup):
    """`__in` for thousands of plain values, which go as one parameter."""

    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, database: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, database)
        kind = self.lhs.output_field.cast_db_type(database)
        values = self.rhs if isinstance(self.rhs, Slot) else list(self.rhs)
        return f"{column} = ANY(%s::{kind}[])", [*parameters, values]

    def as_sqlite(self, compiler: Any, database: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, database)
        values = self.rhs if isinstance(self.rhs, Slot) else json.dumps(self.rhs)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, values]


models.ForeignObject.register_lookup(Among)


class QuickJSONField(models.JSONField):
    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        try:
            return None if value is None else msgspec.json.decode(value)
        except (msgspec.DecodeError, TypeError):  # SQLite gives the value of a key bare.
            return super().from_db_value(value, expression, connection)

    def deconstruct(self) -> Any:
        """To the schema it is any JSON column."""
        name, _path, arguments, options = super().deconstruct()
        return name, "django.db.models.JSONField", arguments, options


class Moment(Cast):
    """A time, read through its text, which Python parses faster than either driver does."""

    def __init__(self, name: str) -> None:
        super().__init__(name, models.TextField())

    def convert_value(self, text: str, expression: Any, connection: Any) -> datetime:
        return datetime.fromisoformat(text.removesuffix("+00") + "Z")  # Connections are in UTC.
