"""A PostgreSQL and a Redis of the drill's own, on loopback, to be killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.waiting import wait_for


@dataclass
class Server:
    url: str
    command: Sequence[str]
    probe: Sequence[str]
    folder: str
    user: str | None = None
    process: psutil.Popen = field(init=False)

    def start(self) -> None:
        with Path(self.folder, "log").open("ab") as log:
            self.process = psutil.Popen(
                self.command, cwd=self.folder, user=self.user, stdout=log, stderr=log
            )
        wait_for(lambda: subprocess.run(self.probe, capture_output=True).returncode == 0)

    def crash(self) -> None:
        self.process.suspend()  # Or it could notice, and fork or tidy up.
        kill([*self.process.children(recursive=True), self.process])
        self.process.wait()

    def close(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()


def kill(processes: Sequence[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@contextmanager
def postgres() -> Iterator[Server]:
    programs = _postgres_programs()
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with TemporaryDirectory(prefix="winnow-drill-") as folder, _own_port() as port:
        if user:
            shutil.chown(folder, user)
        options = ["-D", "data", "-U", "winnow", "--auth=trust", "-E", "UTF8", "--locale=C.UTF-8"]
        initdb = [f"{programs}/initdb", *options]
        subprocess.run(initdb, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)
        address = ["-h", "127.0.0.1", "-p", port]
        yield from _running(
            Server(
                f"postgresql://winnow@127.0.0.1:{port}/postgres",
                [f"{programs}/postgres", "-D", "data", "-k", folder, *address],
                [f"{programs}/pg_isready", *address],
                folder,
                user,
            )
        )


@contextmanager
def redis() -> Iterator[Server]:
    """It keeps nothing on disk, so it comes back empty."""
    with TemporaryDirectory(prefix="winnow-drill-") as folder, _own_port() as port:
        yield from _running(
            Server(
                f"redis://127.0.0.1:{port}",
                ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""],
                ["redis-cli", "-h", "127.0.0.1", "-p", port, "ping"],
                folder,
            )
        )


def _running(server: Server) -> Iterator[Server]:
    with closing(server):
        server.start()
        yield server


def _postgres_programs() -> Path:
    """Debian keeps them off the PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    initdb = shutil.which("initdb") or max(debian, key=lambda path: float(path.parts[-3]))
    return Path(initdb).resolve().parent


@contextmanager
def _own_port() -> Iterator[str]:
    """Bound but not listening, so that nobody else is given it while its server is down."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        yield str(reserved.getsockname()[1])
