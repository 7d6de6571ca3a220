"""Wiki Labels' tasks join the pool, and their ids and data are kept as they were."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from labeling.errors import Refusal
from labeling.intake import Listed, intake_of
from labeling.models import Campaign, Import, Kind, OriginalTask, Task
from labeling.sources.files.keys import TEXT_KEYS
from labeling.sources.files.rows import Origin, Row
from labeling.store import pools
from labeling.store.items import Stored, reserve
from labeling.support.database import insert_rows
from labeling.wikilabels.documents import Document, OldTask


class _TaskOrigin(Origin):
    """A document is all one line, so a row's place is its task's id."""

    def refusal(self, line: int, problem: str, item: int | None = None) -> Refusal:
        return Refusal(f"{self.name}, task {line}: {problem}.")


def known_tasks(campaign: Campaign, document: Document, batch: Sequence[OldTask]) -> dict[int, int]:
    """Winnow's ids for those that an earlier document brought, by Wiki Labels' ids."""
    given = {task.id: task.data for task in batch}
    originals = campaign.original_tasks.filter(number__among=list(given))
    task_ids = {}
    for number, task_id, data, erased_at in originals.values_list(
        "number", "task", "data", "task__item__erased_at"
    ):
        if data != given[number] and not erased_at:
            raise document.refusal(number, "Its data is not what was imported before")
        task_ids[number] = task_id
    return task_ids


def pool_tasks(
    report: Import, document: Document, batch: Sequence[OldTask], withdrawn: list[str]
) -> dict[int, int]:
    """Returns Winnow's ids, by Wiki Labels'. `withdrawn` is told why any task cannot be shown."""
    campaign, intake = report.campaign, intake_of(report.campaign)
    origin = _TaskOrigin(document.name)
    usable: dict[int, Listed] = {}
    for task in batch:
        try:
            usable[task.id] = _read(Row(origin, task.id, _as_values(task.data)), campaign)
        except Refusal as refusal:
            withdrawn.append(str(refusal))
    listed = list(usable.values())
    intake.store(campaign, listed)
    items = intake.reserve(campaign, listed)

    # Data that the view cannot use gets an empty item, so that its labels have a task to stay on.
    blanks = {
        task.id: f"unusable/{campaign.pk}/{task.id}" for task in batch if task.id not in usable
    }
    empty = reserve(campaign.wiki, blanks.values(), campaign.kind)
    extras = {each.key: each.extra for each in listed}
    extras |= {blanks[task.id]: _as_values(task.data) for task in batch if task.id in blanks}
    pools.add_tasks(report, items | empty, data=extras, for_volunteers=False)
    empty_ids = [item.pk for item in empty.values()]
    Task.objects.filter(item__among=empty_ids).update(state=Task.State.WITHDRAWN)

    stored = {number: items[each.key] for number, each in usable.items()}
    stored |= {number: empty[key] for number, key in blanks.items()}
    pooled = Task.objects.filter(item__among=[item.pk for item in stored.values()])
    rows = pooled.values_list("item", "pk", "campaign")
    by_item = {item_id: pk for item_id, pk, owner in rows if owner == campaign.pk}
    task_ids = {number: by_item[item.pk] for number, item in stored.items()}
    originals = ((task_ids[t.id], t.id, _kept(t, stored[t.id], usable.get(t.id))) for t in batch)
    insert_rows(OriginalTask, ["task_id", "number", "data"], originals, campaign_id=campaign.pk)
    return task_ids


def _read(row: Row, campaign: Campaign) -> Listed:
    """Wiki Labels showed an edit by its id alone, so its other keys may hold anything."""
    intake = intake_of(campaign)
    try:
        return intake.read(row, campaign)
    except Refusal:
        if campaign.kind != Kind.EDIT or row.get("rev_id") is None:
            raise
    naming = {key: row.get(key) for key in ("rev_id", "wiki")}
    listed = intake.read(replace(row, values=naming), campaign)
    listed.extra = {key: x for key, x in row.values.items() if key not in (*naming, *TEXT_KEYS)}
    return listed


def _kept(task: OldTask, item: Stored, listed: Listed | None) -> Any:
    """Its data, less what the wiki has hidden. Reserving a session drops a note on such an edit."""
    if item.is_erased:
        return pools.without_text(task.data)
    if listed and "note" in listed.row.values.keys() - listed.extra.keys():
        return {key: value for key, value in task.data.items() if key != "note"}
    return task.data


def _as_values(data: Any) -> dict[str, Any]:
    return dict(data) if isinstance(data, Mapping) else {"data": data}
