"""Adding stored items to a campaign's pool."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.judging import audit
from labeling.learning.schedule import request_round
from labeling.models import Campaign, Edit, Import, Item, ItemText, Split, Task
from labeling.models.tasks import PEOPLE, POSITION_BITS
from labeling.sources.choices import Choice
from labeling.sources.sampling import PoolRules
from labeling.store.items import Stored, look_up, stored_items
from labeling.support.batching import batches
from labeling.support.database import insert_rows, refresh_statistics, update_rows
from labeling.support.locks import lock_wiki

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
    lock_wiki(campaign.wiki)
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
        stored = look_up(campaign.wiki, damage)
        probabilities = {key: sample.pool_probability(value) for key, value in damage.items()}
        add_tasks(report, {key: stored[key] for key in damage}, probabilities)
        for value in {True, False} if rules.redefines_damage else ():
            items = stored_items(campaign.wiki, (k for k in damage if damage[k] is value))
            campaign.tasks.filter(item__in=items).update(reverted_for_damage=value)
    open_for_labeling(report)
    return report


def add_tasks(
    report: Import,
    items: Mapping[str, Stored],
    probabilities: Mapping[str, float] = {},
    data: Mapping[str, Any] = {},
    *,
    for_volunteers: bool = True,
) -> None:
    """One batch of items, by key. The caller holds the wiki's lock."""
    campaign = report.campaign
    # By item alone: with the campaign too, a planner that lacks statistics reads the whole pool.
    known = Task.objects.filter(item__among=[item.pk for item in items.values() if not item.is_new])
    rows = known.values_list(
        "campaign", "item", "pk", "pool_probability", "data", "added_by__is_random_sample"
    )
    tasks = {row[1]: row[2:] for row in rows if row[0] == campaign.pk}
    splits = Split.TRAIN.value, Split.AUDIT.value
    states = Task.State.WAITING.value, Task.State.READY.value
    new, changed, wanted = [], [], campaign.first_labels
    for key, (item_id, is_audit, has_text, is_erased, _is_new, is_blank) in items.items():
        probability, extra = probabilities.get(key), data.get(key, {})
        extra = without_text(extra) if is_erased else extra
        if item_id in tasks:
            task_id, old, old_data, is_given = tasks[item_id]
            # A sample has a hole unless it takes in the listed items that it meets.
            raised = max(old or 0, probability) if probability and (old or not is_given) else old
            merged = (old_data or {}) | extra or None
            if (raised, merged) != (old, old_data):
                changed.append((raised, merged, task_id))
        elif not (is_erased and probability):  # A list may bring a label for it, which is kept.
            split, state = splits[is_audit], Task.State.WITHDRAWN if is_erased else states[has_text]
            lot = random.random() if is_audit else None
            position = random.getrandbits(POSITION_BITS)
            vacancies = 0 if is_blank else wanted
            new.append(
                (item_id, split, state, probability, position, lot, extra or None, vacancies)
            )
    update_rows(Task, ["pool_probability", "data"], changed)
    if tasks and for_volunteers:
        _reopen(campaign, [task_id for task_id, *_rest in tasks.values()])
    insert_rows(
        Task,
        ["item_id", "split", "state", "pool_probability", "position", "lot", "data", "vacancies"],
        new,
        campaign_id=campaign.pk,
        added_by_id=report.pk,
    )
    report.added += len(new)
    report.save(update_fields=["added"])


def without_text(data: Any) -> dict[str, Any]:
    """An erased item's imported keys. Any string among them could be what the wiki hid."""
    pairs = data.items() if isinstance(data, dict) else ()
    return {
        key: value
        for key, value in pairs
        if isinstance(value, int | float | None) or (key == "rev_id" and str(value).isdecimal())
    }


def _reopen(campaign: Campaign, task_ids: list[int]) -> None:
    """Tasks that came only for a machine's label are wanted by people after all."""
    closed = Task.objects.filter(pk__among=task_ids, vacancies=0, drawn_at=None).labelled()
    closed.exclude(verdict_source__in=PEOPLE).update(vacancies=campaign.first_labels)
    unused = Task.objects.filter(pk__among=task_ids, split=Split.UNUSED)
    unused.exclude(verdict_source__in=PEOPLE).update(
        split=Split.AUDIT, verdict=None, verdict_source="", vote_count=0
    )
    # A sample would have a hole without the edits that patrollers met first.
    unused.exclude(pool_probability=None).update(
        split=Split.AUDIT, draw_probability=1, draw_weight=audit.USUAL_DOUBT
    )


def open_for_labeling(report: Import) -> None:
    if report.added > LARGE_IMPORT:
        refresh_statistics(Task, Item, Edit, ItemText)
    offer_new_tasks(report.campaign)


def offer_new_tasks(campaign: Campaign) -> None:
    """Gives them a place in the audit draw, and soon in the ranking."""
    audit.place_new_tasks(campaign)
    request_round(campaign.pk, at_once=True)
