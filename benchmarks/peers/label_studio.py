"""Label Studio on loopback, behind four gunicorn workers, with everything that calls out off."""

import os
import secrets
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

import httpx
from django.db import connection

from benchmarks import HOME, databases, peers
from benchmarks.site import running

OFFLINE = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
}
FORM = """<View>
  <Text name="removed" value="$removed_text"/><Text name="added" value="$added_text"/>
  <Choices name="damaging" toName="added"><Choice value="yes"/><Choice value="no"/></Choices>
</View>"""
ANSWER = [
    {"from_name": "damaging", "to_name": "added", "type": "choices", "value": {"choices": ["no"]}}
]
MODEL, PROJECT, PATIENCE_SECONDS = "supplied", 1, 300


class Account:
    """Makes only these API requests. Its pages would ask for /heidi-tips, which calls out."""

    def __init__(self, port: int, token: str) -> None:
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api/",
            headers={"Authorization": f"Token {token}"},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
        )
        self.task: int | None = None

    def create_project(self) -> None:
        fields = {"sampling": "Uncertainty sampling", "model_version": MODEL}
        self._post("projects/", {"title": "Timing", "label_config": FORM} | fields)

    def import_tasks(self, rows: list[dict[str, Any]], scores: list[float]) -> None:
        tasks = [
            {"data": row, "predictions": [{"model_version": MODEL, "score": score, "result": []}]}
            for row, score in zip(rows, scores, strict=True)
        ]
        assert self._post(f"projects/{PROJECT}/import", tasks)["prediction_count"] == len(rows)

    def export(self) -> bytes:
        path = f"projects/{PROJECT}/export?exportType=JSON&download_all_tasks=true"
        return self.client.get(path).raise_for_status().content

    def label(self, count: int) -> list[float]:
        """The seconds that each took, by the two requests that its labeling page makes."""
        self.task, seconds = self.task or self._next_task(), []
        for _ in range(count):
            start = perf_counter()
            self._post(f"tasks/{self.task}/annotations/", {"result": ANSWER})
            self.task = self._next_task()
            seconds.append(perf_counter() - start)
        return seconds

    def _next_task(self) -> int:
        task = self._post(f"dm/actions/?id=next_task&project={PROJECT}", {})
        assert task["predictions"][0]["score"] < 0.5, "It has fallen back to random order."
        return task["id"]

    def _post(self, path: str, body: object) -> Any:
        return self.client.post(path, json=body).raise_for_status().json()


@contextmanager
def serving(accounts: int) -> Iterator[list[Account]]:
    python, tokens = peers.python("label-studio"), [secrets.token_hex(20) for _ in range(accounts)]
    with databases.scratch() as database, socket.create_server(("127.0.0.1", 0)) as listener:
        options = {"env": _environment(python, database), "cwd": HOME.name}
        setup = [python, "-P", peers.SCRIPTS / "label_studio_accounts.py", *tokens]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL, **options)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # As Winnow's has.
        command = [python, "-m", "gunicorn", "core.wsgi", f"--bind=fd://{listener.fileno()}"]
        command += ["--workers=4", "--preload", f"--timeout={PATIENCE_SECONDS}"]
        command += ["--log-level=warning", "--no-control-socket"]
        with running(command, pass_fds=[listener.fileno()], stdout=subprocess.DEVNULL, **options):
            port = listener.getsockname()[1]
            listener.close()  # So that a server that dies refuses its clients at once.
            yield [Account(port, token) for token in tokens]


def _environment(python: Path, database: str) -> dict[str, str]:
    """Nothing else is inherited: a variable with its own prefix would override OFFLINE."""
    server = connection.settings_dict
    return OFFLINE | {
        "PATH": os.environ["PATH"],
        "HOME": HOME.name,
        "BASE_DATA_DIR": str(Path(HOME.name, "label-studio")),
        "PYTHONPATH": str(next(python.parents[1].glob("lib/*/site-packages/label_studio"))),
        "DJANGO_SETTINGS_MODULE": "core.settings.label_studio",
        "DJANGO_DB": "postgresql",
        "LOG_LEVEL": "CRITICAL",
        "POSTGRE_NAME": database,
        "POSTGRE_HOST": server["HOST"],
        "POSTGRE_PORT": str(server["PORT"] or 5432),
        "POSTGRE_USER": server["USER"],
        "POSTGRE_PASSWORD": server["PASSWORD"],
    }
