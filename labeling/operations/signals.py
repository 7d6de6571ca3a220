"""What workers and the scheduler tell of themselves, through Celery's signals."""

import logging
import time
from typing import Any

from celery import signals
from django.conf import settings

from labeling.celery import app
from labeling.operations.heartbeats import beat

logger = logging.getLogger(__name__)
logging.captureWarnings(True)  # Celery's first come before any signal.


@signals.setup_logging.connect
def keep_our_logging(**_: Any) -> None:
    """Celery sets up no logging of its own once this signal has a receiver."""


@signals.heartbeat_sent.connect
def worker_lives(**_: Any) -> None:
    """Sent by the worker's main process, which runs no job, for as long as it has a broker."""
    queues = {settings.CELERY_TASK_DEFAULT_QUEUE: "worker", settings.IMPORT_QUEUE: "importer"}
    for queue in queues.keys() & app.amqp.queues.consume_from.keys():
        beat(queues[queue])


@signals.beat_init.connect
@signals.after_task_publish.connect(sender="sweep")
def scheduler_lives(**_: Any) -> None:
    beat("scheduler")


@signals.task_prerun.connect
def job_starts(task: Any, **_: Any) -> None:
    task.request.started = time.monotonic()


@signals.task_postrun.connect
def job_ends(task: Any, args: list[int], retval: object, state: str, **_: Any) -> None:
    """A job may return a dictionary of further ids and figures for its line."""
    seconds = round(time.monotonic() - task.request.started, 3)
    facts = {"job": task.name, "ids": args, "state": state, "seconds": seconds}
    facts |= retval if isinstance(retval, dict) else {}
    level = logging.DEBUG if task.name in settings.CELERY_BEAT_SCHEDULE else logging.INFO
    logger.log(level, "Job %s %s took %.1f s", task.name, args, seconds, extra=facts)
