"""Characters that a database cannot hold, or that a terminal would obey."""

import re

UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL holds neither.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """With each control character spelled out, as `\\x1b`. Tabs and line feeds stay."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
