"""Databases of the benchmarks' own, on the server that DATABASE_URL names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
from psycopg.sql import SQL, Identifier


def url(name: str) -> str:
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()


def exists(name: str) -> bool:
    with psycopg.connect(os.environ["DATABASE_URL"]) as server:
        return bool(server.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount)


def schema(name: str) -> set[str]:
    """The names of its columns and indexes."""
    with psycopg.connect(url(name)) as database:
        found = database.execute(
            "SELECT table_name || '.' || column_name FROM information_schema.columns "
            "WHERE table_schema = 'public' "
            "UNION SELECT indexname FROM pg_indexes WHERE schemaname = 'public'"
        )
        return {name for (name,) in found}


@contextmanager
def scratch(template: str = "template1") -> Iterator[str]:
    """The name of a fresh copy, which is dropped afterwards unless it has been kept."""
    name = f"winnow_scratch_{uuid4().hex[:12]}"
    _execute("CREATE DATABASE {} TEMPLATE {} STRATEGY FILE_COPY", name, template)
    try:
        yield name
    finally:
        _execute("DROP DATABASE IF EXISTS {} WITH (FORCE)", name)


def keep(name: str, new_name: str) -> None:
    _execute("ALTER DATABASE {} RENAME TO {}", name, new_name)


def _execute(statement: str, *names: str) -> None:
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server:
        server.execute(SQL(statement).format(*map(Identifier, names)))
