import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def require(thing, reason):
    if not thing:
        (pytest.fail if os.environ.get("WINNOW_NO_SKIPS") else pytest.skip)(reason)
    return thing
