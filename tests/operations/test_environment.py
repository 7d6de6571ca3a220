import os
import runpy
import secrets
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.requirements import ROOT


@pytest.fixture
def load(tmp_path):
    def load(**variables):
        with patch.dict(os.environ, variables | {"WINNOW_HOME": str(tmp_path)}, clear=True):
            return runpy.run_path(str(ROOT / "labeling/settings.py"))

    return load


@pytest.mark.parametrize(
    ("query", "threshold"), [("", 0), ("?disable_server_side_cursors=true", None)]
)
def test_nothing_is_prepared_behind_a_transaction_pool(load, query, threshold):
    database = load(DATABASE_URL=f"postgresql:///winnow{query}")["DATABASES"]["default"]
    assert database["OPTIONS"]["prepare_threshold"] == threshold


def test_a_secret_may_start_with_a_dollar(load):
    key = f"${secrets.token_urlsafe(50)}"
    assert load(WINNOW_SECRET_KEY=key)["SECRET_KEY"] == key


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WINNOW_URL", "https://example.org/winnow"),
        ("WINNOW_URL", "https://example.org:https"),
        ("WINNOW_URL", "https://[::1"),
        ("WINNOW_OAUTH_URL", "http://example.org/w/rest.php"),
        ("DATABASE_URL", "mysql://user:hunter2@host/name"),
        ("DATABASE_URL", "postgresql://user:hunter2/@host/name"),
        ("BROKER_URL", "localhost:6379"),
        ("BROKER_URL", "redis://:hunter2@host:port"),
        ("WEB_CONCURRENCY", "0"),
        ("WEB_CONCURRENCY", "1.5"),
        ("WINNOW_HSTS_SECONDS", "-1"),
        ("WINNOW_LOG_FORMAT", "xml"),
        ("WINNOW_STRATEGIES", "margin"),
        ("WINNOW_SECRET_KEY_FILE", "missing-file"),
        ("WINNOW_SECRET_KEY_FILE", os.devnull),
    ],
)
def test_a_value_that_cannot_work_is_named_and_not_quoted(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_doubtful_value_only_warns(load):
    settings = load(
        WINNOW_SECRET_KEY="short",
        WINNOW_DEBUG="maybe",
        WINNOW_REQUESTS_PER_MINUTE="0",
        WINNOW_DATABASE_URL="x",
        WINNOW_ZZZ="1",
    )
    assert (settings["SECRET_KEY"], settings["DEBUG"]) == ("short", False)
    assert settings["WARNINGS"] == [
        "WINNOW_REQUESTS_PER_MINUTE must be more than 0, so 200 is used.",
        "WINNOW_DEBUG must be on or off, so it is off.",
        "WINNOW_SECRET_KEY is weak. Use 50 random characters or more.",
        "WINNOW_DATABASE_URL is not a setting. Did you mean DATABASE_URL?",
        "WINNOW_ZZZ is not a setting.",
    ]


def test_secrets_come_from_files(load, write):
    key = secrets.token_urlsafe(50)
    files = {
        "WINNOW_SECRET_KEY_FILE": str(write(f"{key}\n")),
        "DATABASE_URL_FILE": str(write("postgresql://vera:a%2Fb@db/site?connect_timeout=9\n")),
    }
    settings = load(**files)
    database = settings["DATABASES"]["default"]
    assert (settings["SECRET_KEY"], settings["WARNINGS"]) == (key, [])
    assert (database["PASSWORD"], database["OPTIONS"]["connect_timeout"]) == ("a/b", 9)
    with pytest.raises(ImproperlyConfigured, match="not both"):
        load(**files, WINNOW_SECRET_KEY=key)
