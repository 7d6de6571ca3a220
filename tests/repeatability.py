"""Every test starts from the same state, whichever ran before it in its process."""

import random

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from labeling.support import limits

IDS_APART = 1000  # So that one table's id is not taken for another's unnoticed.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _same_examples():
    """Even when derandomized, Hypothesis draws literals from whatever is imported so far."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", providers.Constants)
        yield


@pytest.fixture(autouse=True)
def _same_ids(request):
    """Neither a rollback nor a flush is sure to set a table's counter back."""
    needs_database = {"db", "transactional_db", "live_server"} & {*request.fixturenames}
    if needs_database or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        restart_ids()


def restart_ids():
    models = apps.get_app_config("labeling").get_models()
    tables = sorted(model._meta.db_table for model in models if model._meta.auto_field)
    rows = ", ".join(f"('{table}', {n * IDS_APART})" for n, table in enumerate(tables, 1))
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name LIKE 'labeling%'")
            cursor.execute(f"INSERT INTO sqlite_sequence VALUES {rows}")
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(name, 'id'), last)"
                f" FROM (VALUES {rows}) AS counters (name, last)"
            )


@pytest.fixture(autouse=True)
def _seeded_draws():
    random.seed(0)


@pytest.fixture(autouse=True)
def _uncounted_requests(monkeypatch):
    monkeypatch.setattr(limits, "counters", limits.Counters())


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread that made it."""
    yield
    translation.deactivate()
