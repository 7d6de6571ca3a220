"""Keeping a web process small."""

import sys
from importlib import import_module
from typing import Any

# What a library imports if it can, for features that Winnow does not use: over 10 MB in all.
EXTRAS = {
    "httpx": ["httpx._main"],  # Its command line, with click and rich.
    "rest_framework.compat": ["django.contrib.postgres.fields", "pygments", "requests"],
}


def import_without_extras() -> None:
    """The extras are hidden only meanwhile. Whatever needs them later still finds them."""
    modules: dict[str, Any] = sys.modules
    for library, extras in EXTRAS.items():
        hidden = dict.fromkeys(extra for extra in extras if extra not in modules)
        modules.update(hidden)  # None there makes an import fail.
        try:
            import_module(library)
        finally:
            for extra in hidden:
                del modules[extra]
