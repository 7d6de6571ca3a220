import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def require(thing, reason):
    if not thing:
        (pytest.fail if os.environ.get("WINNOW_NO_SKIPS") else pytest.skip)(reason)
    return thing


def wikimedia_tool(name):
    """`editquality` or `revscoring`, from the environment that .ci/install-editquality makes."""
    path = ROOT / os.environ.get("EDITQUALITY_VENV", ".venv/editquality") / "bin" / name
    require(path.exists(), f"{name} is not installed: run .ci/install-editquality")
    return path
