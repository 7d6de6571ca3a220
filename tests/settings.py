"""The real settings, in a throwaway home. DATABASE_URL and BROKER_URL choose the servers."""

import os
import secrets
import tempfile

_home = tempfile.TemporaryDirectory(prefix="winnow-tests-")
for _name in [name for name in os.environ if name.startswith("WINNOW_")]:
    if _name not in {"WINNOW_CORPUS", "WINNOW_NO_SKIPS"}:
        del os.environ[_name]
os.environ |= {"WINNOW_HOME": _home.name, "WINNOW_QUEUE": f"test-{secrets.token_hex(4)}"}

from labeling.settings import *  # noqa: E402, F403
from labeling.settings import DATABASES  # noqa: E402
from tests.waiting import PATIENCE_SECONDS  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because an in-memory database locks differently from the one that users get.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home.name}/test.sqlite3"}
    # PostgreSQL keeps to an order that nobody asked for only most of the time.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects = ON"
else:
    DATABASES["default"]["OPTIONS"]["connect_timeout"] = PATIENCE_SECONDS
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
