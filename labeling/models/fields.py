"""Quicker reading, for the columns that are read by the hundred thousand."""

from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from django.db.models.functions import Cast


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
