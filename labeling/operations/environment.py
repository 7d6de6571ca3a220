"""Reading settings. One that cannot work stops the start, and a doubtful one earns a warning."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

DEVELOPERS_OWN = {"WINNOW_CORPUS", "WINNOW_NO_SKIPS", "WINNOW_PEERS"}
NO = {"", "0", "false", "no", "n", "off"}
MIN_KEY_LENGTH, MIN_KEY_VARIETY = 50, 5  # As in Django's deployment check.


class Environment:
    """No message quotes a value, which may hold a password."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._doubts: list[str] = []

    def text(self, name: str, default: str = "") -> str:
        self.names.add(name)
        # Not through django-environ, to which a secret that starts with $ names another variable.
        return os.environ.get(name) or default

    def secret(self, name: str) -> str:
        """From the variable, or from the file that NAME_FILE names."""
        value, path = self.text(name), self.text(f"{name}_FILE")
        if not path:
            return value
        if value:
            raise ImproperlyConfigured(f"Set {name} or {name}_FILE, not both.")
        try:
            value = Path(path).read_text().strip()
        except (OSError, UnicodeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "It is not text"
            raise ImproperlyConfigured(f"{name}_FILE cannot be read: {reason}.") from None
        if not value:
            raise ImproperlyConfigured(f"{name}_FILE names an empty file.")
        return value

    def key(self, name: str) -> str:
        key = self.secret(name)
        if key and (len(key) < MIN_KEY_LENGTH or len(set(key)) < MIN_KEY_VARIETY):
            self._doubts.append(f"{name} is weak. Use {MIN_KEY_LENGTH} random characters or more.")
        return key

    def number(self, name: str, default: int) -> float:
        text = self.text(name, str(default))
        if not re.fullmatch(r"\d{1,8}(\.\d+)?", text):
            raise ImproperlyConfigured(f"{name} must be a number.")
        return float(text)

    def positive(self, name: str, default: int) -> float:
        if not (number := self.number(name, default)):
            self._doubts.append(f"{name} must be more than 0, so {default} is used.")
        return number or default

    def count(self, name: str, default: int) -> int:
        text = self.text(name, str(default)).strip()
        if not re.fullmatch(r"[0-9]{1,3}", text) or not int(text):
            raise ImproperlyConfigured(f"{name} must be a whole number from 1 to 999.")
        return int(text)

    def flag(self, name: str) -> bool:
        is_on = bool(environ.Env.parse_value(self.text(name), bool))
        if self.text(name).strip().lower() not in NO and not is_on:
            self._doubts.append(f"{name} must be on or off, so it is off.")
        return is_on

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        if (chosen := self.text(name, default).lower()) not in choices:
            raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}.")
        return chosen

    def pairs(self, name: str, example: str) -> dict[str, str]:
        pairs = dict(pair.partition("=")[::2] for pair in self.text(name).split(",") if pair)
        if not all(pairs.values()):
            raise ImproperlyConfigured(f"{name} must look like {example}.")
        return pairs

    def url(self, name: str, pattern: str, example: str, *, is_secret: bool = False) -> str:
        url = self.secret(name) if is_secret else self.text(name).rstrip("/")
        if url and not (re.match(pattern, url, re.IGNORECASE) and _is_well_formed(url)):
            raise ImproperlyConfigured(f"{name} must look like {example}.")
        return url

    def database(self, name: str) -> dict[str, Any]:
        url = self.url(
            name, "(postgres|postgresql|sqlite)://", "postgresql://user@host/name", is_secret=True
        )
        return dict(environ.Env.db_url_config(url)) if url else {}

    def warnings(self) -> list[str]:
        """To be asked for once every setting has been read."""
        ours = {name for name in os.environ if name.startswith("WINNOW_")}
        return self._doubts + list(map(self._unknown, sorted(ours - self.names - DEVELOPERS_OWN)))

    def _unknown(self, name: str) -> str:
        known = {each.removeprefix("WINNOW_"): each for each in self.names}
        close = get_close_matches(name.removeprefix("WINNOW_"), known, n=1)
        return f"{name} is not a setting." + (f" Did you mean {known[close[0]]}?" if close else "")


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        # A list of servers, as for failover, has no one port.
        return bool(re.search("[,;]", parts.netloc + parts.path)) or parts.port != 0
    except ValueError:
        return False
