"""The small files that a site keeps under WINNOW_HOME."""

import secrets
from pathlib import Path

from filelock import FileLock

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def kept_secret_key(home: Path) -> str:
    file = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        file.touch(mode=0o600)
        if not (key := file.read_text().strip()):
            key = secrets.token_urlsafe(50)
            file.write_text(key)
    return key


def remember_address(home: Path, address: str) -> None:
    """So that links printed by other commands lead to the port being served."""
    (home / "address").write_text(address)


def last_address(home: Path) -> str:
    file = home / "address"
    return file.read_text() if file.exists() else DEFAULT_ADDRESS
