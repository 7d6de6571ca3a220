"""Keeping a web process small."""

import sys
from importlib import import_module
from typing import Any

# What a library imports if it can, for features that Winnow does not use: over 10 MB in all.
EXTRAS = {
    "httpx": ["httpx._main"],  # Its command line, with click and rich.
    "rest_framework.compat": ["django.contrib.postgres.fields", "pygments", "requests"],
}
# For the process's environment, since they act before any of its code.
VARIABLES = {
    "MALLOC_ARENA_MAX": "1",  # glibc would keep a heap for each thread,
    "MALLOC_MMAP_THRESHOLD_": str(1 << 18),  # and hold on to the memory of a large reply.
    "MALLOC_TRIM_THRESHOLD_": str(1 << 20),
    "PYTHONNODEBUGRANGES": "1",  # Tracebacks keep their lines, and lose their columns.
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
