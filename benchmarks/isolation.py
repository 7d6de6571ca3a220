"""A process for each benchmark, so that none inherits another's caches, memory or settings."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from benchmarks import databases


def call(function: str, *arguments: object, database: str = "") -> Any:
    """Calls `module:function` of this package. Without a database it gets an empty SQLite file."""
    environment = {"DATABASE_URL": database and databases.url(database)}
    if database:
        environment["WINNOW_QUEUE"] = database  # Jobs left on a shared broker reach nobody else.
    with (
        patch.dict(os.environ, environment),
        ProcessPoolExecutor(1, get_context("spawn")) as process,
    ):
        return process.submit(_call, function, *arguments).result()


def _call(function: str, *arguments: object) -> Any:
    return resolve_name(f"benchmarks.{function}")(*arguments)
