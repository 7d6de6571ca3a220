"""Running the web server, the workers and the scheduler side by side."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]
from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.operations import balancing, footprint, heartbeats
from labeling.support.home import remember_address

logger = logging.getLogger(__name__)

PROCESSES = ("web", *heartbeats.PROCESSES)
BACKGROUND_NICENESS = 5
RESTARTING = "The %s ended with %d. Restarting it."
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
    heartbeats.expect([name for name in names if name in heartbeats.PROCESSES])
    connection.close()
    stopping = Event()
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:  # As under nohup.
            signal.signal(stop, lambda *_: stopping.set())
    with _private_socket() as scorer:
        start = partial(_start, sockets={"web": listener, "scorer": scorer})
        running = {name: start(name) for name in names}
        try:
            while not stopping.is_set():
                if "scorer" in running:
                    stopping.wait(RESTART_SECONDS)
                elif select([scorer], [], [], RESTART_SECONDS)[0]:  # Most sites never need it.
                    running["scorer"] = start("scorer")
                for name, process in running.items():
                    if process.poll() is not None and not stopping.is_set():
                        logger.warning(RESTARTING, name, process.returncode)
                        running[name] = start(name)
        finally:
            _stop(running.values())


@contextmanager
def _private_socket() -> Iterator[socket.socket]:
    with TemporaryDirectory(prefix="winnow-") as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/scorer")
        listener.listen()
        yield listener


def _start(name: str, sockets: dict[str, Any]) -> subprocess.Popen[bytes]:
    inherited = [sockets[name].fileno()] if name in sockets else []
    search_path = os.pathsep.join(filter(None, [str(SOURCE_ROOT), os.environ.get("PYTHONPATH")]))
    count = settings.WEB_CONCURRENCY if name == "web" else max(settings.WEB_CONCURRENCY // 2, 1)
    variables = {"PYTHONPATH": search_path, "WEB_CONCURRENCY": str(count)}
    if name == "web":
        variables |= footprint.VARIABLES | {"WINNOW_SCORER_SOCKET": sockets["scorer"].getsockname()}
    # Volunteers come first when the processor is short.
    priority = [] if inherited else ["nice", "-n", str(BACKGROUND_NICENESS)]
    binding = [f"--bind=fd://{descriptor}" for descriptor in inherited]
    return subprocess.Popen(
        [*priority, sys.executable, "-P", "-m", *_command(name), *binding],
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        pass_fds=inherited,
        preexec_fn=_tie_to_supervisor,
    )


def _tie_to_supervisor() -> None:
    # Ctrl-C would give a traceback in one that is still starting. `_stop` ends it instead.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Were the supervisor killed, an orphan would keep the port from the next one. Linux only.
    set_pdeathsig("SIGKILL")


def _command(name: str) -> list[str]:
    gunicorn = [
        *("gunicorn", "labeling.wsgi", "--threads=4", "--preload", f"--pythonpath={SOURCE_ROOT}"),
        *("--log-level=warning", "--no-control-socket", "--graceful-timeout=2"),
    ]
    celery = ["celery", "--app=labeling.celery", "--quiet"]
    worker = [
        *(*celery, "worker", "--prefetch-multiplier=1", "--without-mingle", "--without-gossip"),
        f"--heartbeat-interval={heartbeats.BEAT_SECONDS}",
    ]
    return {
        "web": [*gunicorn, f"--config=python:{balancing.__name__}"],
        "scorer": [*gunicorn, "--proxy-protocol=v1"],
        "worker": [*worker, "--concurrency=1"],
        "importer": [*worker, "--concurrency=2", f"--queues={settings.IMPORT_QUEUE}"],
        "scheduler": [*celery, "beat"],
    }[name]


def _stop(processes: Collection[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()
        process.wait()
