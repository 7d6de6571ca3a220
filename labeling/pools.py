"""Adding stored items to a campaign's pool."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from labeling import audit, history
from labeling.batching import batches
from labeling.database import insert_rows, refresh_statistics, update_rows
from labeling.errors import Refusal
from labeling.history import Stored
from labeling.models import Campaign, Edit, Import, Item, ItemText, Split, Task
from labeling.models.tasks import POSITION_BITS
from labeling.schedule import request_round
from labeling.sources.choices import Choice
from labeling.sources.sampling import PoolRules

LARGE_IMPORT = 2000


def describe_files(paths: Sequence[Path]) -> list[dict[str, Any]]:
    return [{"name": path.name, "size": path.stat().st_size} for path in sorted(paths)]


def refuse_unknowable_overlap(campaign: Campaign, choice: Choice, frame: str = "") -> None:
    """An edit's chance under two samples is the higher one only if their frames are nested."""
    if choice.period is None:
        return
    first, last = choice.period
    for other in campaign.imports.filter(is_preview=False, starts_at__lte=last, ends_at__gte=first):
        if other.frame != frame and min(other.frame_share, choice.sample.frame_share) < 1:
            raise Refusal(
                _(
                    "This campaign already has a sample from %(first)s to %(last)s. One of the two "
                    "looks at only part of its period, so together they would have no known "
                    "probabilities. Choose other dates, or another campaign."
                )
                % {
                    "first": f"{other.starts_at:%Y-%m-%d %H:%M}",
                    "last": f"{other.ends_at:%Y-%m-%d %H:%M}",
                }
            )


@transaction.atomic
def add_sample(campaign: Campaign, choice: Choice, rules: PoolRules, **details: Any) -> Import:
    """All or nothing, since part of a sample has no known probability."""
    history.lock_wiki(campaign.wiki)
    sample, (starts_at, ends_at) = choice.sample, choice.period or (None, None)
    report = campaign.imports.create(
        rules=msgspec.to_builtins(rules),
        eligible=choice.reverted + choice.others,
        reverted_for_damage=choice.reverted,
        excluded=+choice.excluded,
        frame_share=sample.frame_share,
        reverted_probability=sample.pool_probability(True),
        other_probability=sample.pool_probability(False),
        starts_at=starts_at,
        ends_at=ends_at,
        **details,
    )
    for entries in batches(choice.pooled):
        damage = {entry.key: entry.outcome.reverted_for_damage for entry in entries}
        stored = history.look_up(campaign.wiki, damage)
        probabilities = {key: sample.pool_probability(value) for key, value in damage.items()}
        add_tasks(report, {key: stored[key] for key in damage}, probabilities)
        for value in {True, False} if rules.redefines_damage else ():
            items = history.stored_items(campaign.wiki, (k for k in damage if damage[k] is value))
            campaign.tasks.filter(item__in=items).update(reverted_for_damage=value)
    open_for_labeling(report)
    return report


def add_tasks(
    report: Import,
    items: Mapping[str, Stored],
    probabilities: Mapping[str, float] = {},
    data: Mapping[str, Any] = {},
) -> None:
    """One batch of items, by key. The caller holds the wiki's lock."""
    campaign = report.campaign
    # By item alone: with the campaign too, a planner that lacks statistics reads the whole pool.
    known = Task.objects.filter(item__among=[item.pk for item in items.values() if not item.is_new])
    rows = known.values_list("campaign", "item", "pk", "pool_probability", "data")
    tasks = {row[1]: row[2:] for row in rows if row[0] == campaign.pk}
    splits = Split.TRAIN.value, Split.AUDIT.value
    states = Task.State.WAITING.value, Task.State.READY.value
    new, changed = [], []
    for key, (item_id, is_audit, has_text, is_erased, _is_new) in items.items():
        probability = probabilities.get(key)
        if item_id in tasks:
            task_id, old, old_data = tasks[item_id]
            raised = max(old, probability) if old and probability else old
            merged = (old_data or {}) | data.get(key, {}) or None
            if (raised, merged) != (old, old_data):
                changed.append((raised, merged, task_id))
        elif not is_erased:
            split, state = splits[is_audit], states[has_text]
            position = random.getrandbits(POSITION_BITS)
            new.append((item_id, split, state, probability, position, data.get(key) or None))
    update_rows(Task, ["pool_probability", "data"], changed)
    insert_rows(
        Task,
        ["item_id", "split", "state", "pool_probability", "position", "data"],
        new,
        campaign_id=campaign.pk,
        added_by_id=report.pk,
        vacancies=campaign.labels_per_task,
    )
    report.added += len(new)
    report.save(update_fields=["added"])


def open_for_labeling(report: Import) -> None:
    if report.added > LARGE_IMPORT:
        refresh_statistics(Task, Item, Edit, ItemText)
    audit.shuffle_undrawn(report.campaign)
    request_round(report.campaign_id, at_once=True)
