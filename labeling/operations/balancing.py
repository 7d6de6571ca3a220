"""gunicorn's configuration for the web server."""

from typing import Any

REQUESTS_PER_MOVE = 16


def pre_request(worker: Any, request: Any) -> None:
    """A kept connection stays with its process. Closed now and then, it finds the idlest one."""
    if worker.nr % REQUESTS_PER_MOVE == REQUESTS_PER_MOVE - 1:
        request.force_close()
