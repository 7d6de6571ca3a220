"""Running a comparison or a contest once, however many workers are asked to."""

import logging
from collections.abc import Callable
from typing import Any

from django.utils import timezone

from labeling.models.assessments import TrialQuerySet
from labeling.support.database import OUTAGES
from labeling.support.locks import expiry, lock_kept

logger = logging.getLogger(__name__)


def run_claimed(row: TrialQuerySet[Any], field: str, work: Callable[[Any], object]) -> None:
    """Unless another process has the row: store what `work` makes of it, or why it failed."""
    if not row.unclaimed().update(locked_until=expiry()):
        return
    try:
        with lock_kept(row):
            outcome = {field: work(row.select_related("campaign").get())}
    except OUTAGES:
        raise
    except Exception as error:
        logger.exception("%s failed", row.model.__name__)
        outcome = {"error": str(error) or repr(error)}
    row.update(ended_at=timezone.now(), **outcome)
