"""Sums over all of a campaign's labels or messages, too slow for a page once there are many."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, get_type_hints

import msgspec
from django.db.models import QuerySet

from labeling.models import Campaign, Summary

MANY = 5000

T = TypeVar("T")


def summary(campaign: Campaign, sum_up: Callable[[Campaign], T]) -> T:
    """As the last round kept it, or else as of now."""
    if kept := campaign.summaries.filter(name=sum_up.__name__).first():
        with suppress(msgspec.ValidationError):  # Another release's shape.
            found: T = msgspec.json.decode(kept.content, type=get_type_hints(sum_up)["return"])
            return found
    return sum_up(campaign)


def keep(campaign: Campaign, rows: QuerySet[Any], *sums: Callable[[Campaign], object]) -> None:
    """Only if the rows that they sum are many."""
    if not rows[MANY:].exists():
        campaign.summaries.filter(name__in=[each.__name__ for each in sums]).delete()
        return
    for sum_up in sums:
        content = msgspec.json.encode(sum_up(campaign)).decode()
        Summary.objects.update_or_create(
            campaign=campaign, name=sum_up.__name__, defaults={"content": content}
        )
