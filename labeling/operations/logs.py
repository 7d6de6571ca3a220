"""The log's two formats. Neither shows a path, a visitor's address or the text of a wiki."""

import logging
import traceback
from collections.abc import Iterator
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from labeling.support.database import OUTAGES

# Libraries' messages that go on to quote a request or an exception, and are cut off there.
QUOTING = ("Error handling request", "Invalid request")


class Discretion(logging.Filter):
    """Rewrites what libraries log: the path of a link is its secret, and errors quote data."""

    def filter(self, record: logging.LogRecord) -> bool:
        facts = vars(record)
        if request := facts.pop("request", None):
            route = getattr(getattr(request, "resolver_match", None), "view_name", None)
            facts["route"] = route
            record.msg, record.args = "A request for %s failed", (route or "no route",)
        elif record.name == "celery.app.trace" and (job := facts.pop("data", None)):
            record.msg, record.args = "Job %s failed", (job.get("name"),)
        elif start := next(filter(str(record.msg).startswith, QUOTING), None):
            record.msg, record.args = start, ()
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_info, record.exc_text = None, "".join(_account_of(error)).rstrip()
        return True


def json_lines() -> logging.Formatter:
    names = {"levelname": "level", "name": "logger", "exc_info": "error"}
    fields: Any = ["levelname", "name", "process", "message"]
    return JsonFormatter(fields, rename_fields=names, timestamp="time")


def _account_of(error: BaseException, causes: int = 3) -> Iterator[str]:
    """Where it arose and its type. Only the system's own errors are safe to quote."""
    name = type(error).__name__
    if isinstance(error, OUTAGES):
        yield f"{name}: {str(error).partition(chr(10))[0]}\n"
        return
    if causes and (cause := error.__cause__ or error.__context__):
        yield from _account_of(cause, causes - 1)
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    reason = error.strerror if isinstance(error, OSError) else None
    yield f"{name}: {reason}\n" if reason else f"{name}\n"
