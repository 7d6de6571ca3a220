"""A real MediaWiki on loopback, and a stand-in for what it cannot be made to say."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from tests.requirements import ROOT, require

SCRIPT = ROOT / "tests/local-mediawiki"
PASSWORD = "a long enough password"


class Editor:
    def __init__(self, api, name=None, password=PASSWORD):
        self.api, self.name, self.http = api, name, httpx.Client(timeout=60, trust_env=False)
        if name:
            self.do("login", lgname=name, lgpassword=password, lgtoken=self.token("login"))

    def token(self, kind):
        return self.do("query", meta="tokens", type=kind)["tokens"][f"{kind}token"]

    def do(self, action, **fields):
        reply = self.http.post(self.api, data={"action": action, "format": "json", **fields}).json()
        assert action in reply, reply
        return reply[action]

    def act(self, action, **fields):
        return self.do(
            action, token=self.token("rollback" if action == "rollback" else "csrf"), **fields
        )

    def edit(self, title, text=None, **fields):
        return self.act(
            "edit", title=title, **fields, **({"text": text} if text is not None else {})
        )["newrevid"]

    def hide(self, rev_id, part="content"):
        self.act("revisiondelete", type="revision", ids=rev_id, hide=part)


class MediaWiki:
    def __init__(self, folder):
        self.folder = folder
        with socket.socket() as reserved:  # PHP may listen on it, and nobody else is given it.
            reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            reserved.bind(("127.0.0.1", 0))
            command = [SCRIPT, "start", folder, str(reserved.getsockname()[1])]
            said = subprocess.run(command, capture_output=True, text=True)
        assert said.returncode == 0, said.stderr
        facts = dict(line.split("=", 1) for line in said.stdout.splitlines())
        self.api = facts["MW_API"]
        self.admin, self.anonymous = (
            Editor(self.api, "Admin", facts["MW_PASSWORD"]),
            Editor(self.api),
        )

    def maintain(self, script, *arguments):
        command = ["php", f"/usr/share/mediawiki/maintenance/{script}.php", *arguments]
        command += ["--conf", self.folder / "LocalSettings.php"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    def account(self, name, *options):
        self.maintain("createAndPromote", name, PASSWORD, *options)
        return Editor(self.api, name)

    def run_jobs(self):
        subprocess.run([SCRIPT, "jobs", self.folder], check=True)

    def configure(self, php):
        (self.folder / "extra.php").write_text(f"<?php {php}")

    def dump(self, *options):
        return self.maintain("dumpBackup", "--full", "--quiet", *options)

    def stop(self):
        subprocess.run([SCRIPT, "stop", self.folder], check=True)


@pytest.fixture
def mediawiki(tmp_path):
    require(
        shutil.which("php") and Path("/usr/share/mediawiki").is_dir(), "MediaWiki is not installed"
    )
    wiki = MediaWiki(tmp_path / "wiki")
    yield wiki
    wiki.stop()


@contextmanager
def running(server):
    with server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def serving(answer):
    """The address of a server whose function of a request's parameters gives a body, or more."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parameters = dict(parse_qsl(urlsplit(self.path).query))
            reply = answer(parameters | {"agent": self.headers["User-Agent"]})
            body, status, headers = reply if isinstance(reply, tuple) else (reply, 200, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with running(ThreadingHTTPServer(("127.0.0.1", 0), Handler)) as server:
        yield f"http://127.0.0.1:{server.server_port}/api.php"


@pytest.fixture
def stand_in():
    with ExitStack() as stack:
        yield lambda answer: stack.enter_context(serving(answer))
