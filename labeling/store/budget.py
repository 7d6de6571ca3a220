"""The one budget of requests that all processes share at a wiki."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import inf

from django.conf import settings
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.models import RequestLane
from labeling.sources.api.client import TIMEOUT_SECONDS, WikiError
from labeling.sources.sites import wikimedia_name

LANES = 3  # Wikimedia asks for no more requests at once.


class SharedBudget:
    """Every process takes turns on the same few lanes, each of which rests after a request."""

    def __init__(self, host: str, patience: float = inf) -> None:
        self.host, self.deadline = host, time.monotonic() + patience
        group = "wikimedia" if wikimedia_name(host) else host  # They count across all their wikis.
        lanes = [RequestLane(group=group, number=number) for number in range(LANES)]
        RequestLane.objects.bulk_create(lanes, ignore_conflicts=True)
        self.lanes = RequestLane.objects.filter(group=group)
        self.rest = timedelta(minutes=LANES / max(1, settings.REQUESTS_PER_MINUTE - LANES))

    @contextmanager
    def turn(self) -> Iterator[None]:
        while True:
            lane = min(self.lanes.all(), key=lambda lane: max(lane.free_at, lane.paused_until))
            now = timezone.now()
            if (wait := (max(lane.free_at, lane.paused_until) - now).total_seconds()) > 0:
                paused = (lane.paused_until - now).total_seconds()
                if time.monotonic() + max(paused, 0) > self.deadline:
                    raise WikiError(_("%s is busy. Try again later.") % self.host)
                time.sleep(min(wait, 0.25))
                continue
            taken = self.lanes.filter(pk=lane.pk, free_at=lane.free_at)
            # If this process dies, the lane comes free by itself.
            if taken.update(free_at=now + timedelta(seconds=2 * TIMEOUT_SECONDS)):
                break
        try:
            yield
        finally:
            self.lanes.filter(pk=lane.pk).update(free_at=now + self.rest)

    def pause(self, seconds: float) -> None:
        until = timezone.now() + timedelta(seconds=seconds)
        self.lanes.update(paused_until=Greatest(F("paused_until"), Value(until)))
