"""gunicorn's configuration for the web server: how long a connection stays with one process."""

from typing import Any

REQUESTS_PER_MOVE = 16

# In seconds. Clients reuse an idle connection for 5 to 15, and fail if it closes just then.
keepalive = 20


def pre_request(worker: Any, request: Any) -> None:
    """Closed now and then, a busy connection finds the idlest process."""
    if worker.nr % REQUESTS_PER_MOVE == REQUESTS_PER_MOVE - 1:
        request.force_close()
