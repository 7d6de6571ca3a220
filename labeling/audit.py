"""The audit draw: tasks picked by chance alone, to measure a model and never to train one.

Each draw is uniform over the audit tasks not yet drawn. The order is settled ahead of time, so a
request only takes the next one, and the probability of its draw is already on the task.
"""

import random
from bisect import bisect_left
from itertools import accumulate
from operator import mul

from django.db.models import Max

from labeling.database import update_rows
from labeling.models import Campaign, Split, Task
from learner.sampling import AUDIT_PARTITION_SHARE


def shuffle_undrawn(campaign: Campaign) -> None:
    """To be run whenever audit tasks join the pool."""
    audit_tasks = campaign.tasks.filter(split=Split.AUDIT)
    undrawn = list(audit_tasks.open().filter(drawn_at=None).values_list("pk", flat=True))
    random.shuffle(undrawn)
    # Tasks that were drawn and came back unanswered stay ahead of these.
    first = (
        audit_tasks.exclude(drawn_at=None).aggregate(last=Max("position", default=0))["last"] + 1
    )
    update_rows(
        Task,
        ["position", "draw_probability"],
        ((first + turn, 1 / (len(undrawn) - turn), pk) for turn, pk in enumerate(undrawn)),
    )


def label_probabilities(campaign: Campaign) -> dict[int, float]:
    """For each import, the chance that one of its tasks has become an audit label by now.

    That is the chance of being in the partition, times that of being picked by any draw since the
    import, times the share of drawn tasks that were answered.
    """
    drawn = campaign.tasks.filter(split=Split.AUDIT).exclude(drawn_at=None).order_by("drawn_at")
    draws = list(drawn.values_list("drawn_at", "draw_probability", "verdict_source"))
    # A random sample's labels came with it, and were never drawn.
    samples = campaign.imports.filter(is_random_sample=True).values_list("pk", flat=True)
    given = dict.fromkeys(samples, AUDIT_PARTITION_SHARE)
    if not draws:
        return given
    times, chances, sources = zip(*draws, strict=True)
    answered = sum(map(bool, sources)) / len(draws)
    missed_by_last = list(accumulate((1 - chance for chance in reversed(chances)), mul, initial=1))
    return {
        pk: AUDIT_PARTITION_SHARE
        * (1 - missed_by_last[len(draws) - bisect_left(times, imported_at)])
        * answered
        for pk, imported_at in campaign.imports.values_list("pk", "created_at")
    } | given
