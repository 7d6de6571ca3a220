"""Whole sites, run as users run them: the command, its processes, and any real servers."""

import json
import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

import psutil
import psycopg
import pytest

from tests.requirements import ROOT
from tests.waiting import PATIENCE_SECONDS, wait_for


class Site:
    def __init__(self, folder, database_url):
        self.folder = folder
        self.command = [sys.executable, str(ROOT / "manage.py")]
        self.env = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"} | {
            "WINNOW_HOME": str(folder / "home"),
            "WINNOW_QUEUE": f"test-{secrets.token_hex(4)}",
            "WINNOW_ROUND_DELAY_SECONDS": "0.5",
            "DATABASE_URL": database_url,
        }
        self.processes = []

    def run(self, *arguments, check=True, **options):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, **options
        )
        assert done.returncode == 0 or not check, done.stderr.decode()
        return done

    def lines(self, *arguments):
        return self.run(*arguments).stdout.decode().splitlines()

    def export(self, *options):
        return [json.loads(line) for line in self.lines("export", 1, *options)]

    def start(self, *arguments):
        with (self.folder / "log").open("ab") as log:
            process = psutil.Popen(
                [*self.command, *map(str, arguments)],
                env=self.env,
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def demo(self, *sources):
        """The running process and its sign-in link."""
        process = self.start("demo", *sources, "--port=0", "--no-browser")
        link = process.stdout.readline().decode().strip()
        assert link, self.log
        return process, link

    def serve(self, *options):
        process = self.start("serve", "--bind=127.0.0.1:0", *options)
        wait_for(lambda: "Winnow is at" in self.log)
        return process

    def count(self, table):
        url, file = self.env["DATABASE_URL"], self.folder / "home/winnow.sqlite3"
        database = psycopg.connect(url) if url else sqlite3.connect(file, PATIENCE_SECONDS)
        with closing(database):
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    @property
    def log(self):
        """Without a line that is still being written."""
        written = (self.folder / "log").read_bytes()
        return written[: written.rfind(b"\n") + 1].decode()

    def close(self):
        for process in self.processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def has_ended(process):
    """Whether or not it has been reaped. Its sockets stay open until its last thread has gone."""
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    return True


@contextmanager
def fresh_database():
    server = os.environ.get("DATABASE_URL", "")
    if not server.startswith("postgres"):
        yield ""
        return
    name = f"test_winnow_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        url = urlsplit(server)
        query = urlencode([*parse_qsl(url.query), ("connect_timeout", PATIENCE_SECONDS)])
        yield url._replace(path=f"/{name}", query=query).geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def site(tmp_path_factory):
    with fresh_database() as url, closing(Site(tmp_path_factory.mktemp("site"), url)) as site:
        yield site


@pytest.fixture
def other_site(tmp_path_factory):
    with fresh_database() as url, closing(Site(tmp_path_factory.mktemp("site"), url)) as site:
        yield site


@pytest.fixture
def unused_port():
    """A loopback port that is ours, and where nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]
