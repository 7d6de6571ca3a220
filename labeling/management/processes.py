"""Running the web server, the workers and the scheduler side by side."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from threading import Event

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.support.home import remember_address

logger = logging.getLogger(__name__)

PROCESSES = ("web", "worker", "importer", "scheduler")
RESTART_SECONDS = 2
STOP_SECONDS = 5
SOURCE_ROOT = Path(__file__).resolve().parents[2]


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """A socket and its URL. Requests wait on it while the web server starts or restarts."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise Refusal(
            _("Cannot listen on %(host)s:%(port)d: %(reason)s.")
            % {"host": host, "port": port, "reason": os.strerror(error.errno or 0)}
        ) from error
    # gunicorn does not set this on a socket that it inherits, and each reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    local = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
    address = f"http://{local}:{listener.getsockname()[1]}"
    remember_address(settings.WINNOW_HOME, address)
    return listener, settings.WINNOW_URL or address


def supervise(listener: socket.socket | None, names: Collection[str] = PROCESSES) -> None:
    """Until a signal says stop. A process that dies is started again, and the others go on."""
    connection.close()
    stopping = Event()
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: stopping.set())
    running = {name: _start(name, listener) for name in names}
    try:
        while not stopping.wait(RESTART_SECONDS):
            for name, process in running.items():
                if process.poll() is not None and not stopping.is_set():
                    logger.warning("The %s ended with %d. Restarting it.", name, process.returncode)
                    running[name] = _start(name, listener)
    finally:
        _stop(running.values())


def _start(name: str, listener: socket.socket | None) -> subprocess.Popen[bytes]:
    celery = ["celery", "--app=labeling.celery", "--quiet"]
    worker = [*celery, "worker", "--prefetch-multiplier=1", "--without-mingle", "--without-gossip"]
    inherited = [listener.fileno()] if listener and name == "web" else []
    command = {
        "web": [
            *("gunicorn", "labeling.wsgi", *(f"--bind=fd://{fd}" for fd in inherited)),
            *(f"--workers={os.environ.get('WEB_CONCURRENCY', 2)}", "--threads=4", "--preload"),
            *("--log-level=warning", "--no-control-socket", "--graceful-timeout=2"),
            f"--pythonpath={SOURCE_ROOT}",
        ],
        "worker": [*worker, "--concurrency=1"],
        "importer": [*worker, "--concurrency=2", f"--queues={settings.IMPORT_QUEUE}"],
        "scheduler": [*celery, "beat"],
    }[name]
    search_path = os.pathsep.join(filter(None, [str(SOURCE_ROOT), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *command],
        env=os.environ | {"PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        pass_fds=inherited,
    )


def _stop(processes: Collection[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()
        process.wait()
