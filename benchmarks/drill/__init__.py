"""Kills each part of a busy site in turn, and counts what was lost: python -m benchmarks.drill

It starts servers of its own, and needs PostgreSQL's and Redis's programs to be installed.
"""

from benchmarks.drill.running import Drill


def tables() -> str:
    return str(Drill().run())
