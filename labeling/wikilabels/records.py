"""Any campaign's tasks and labels as Wiki Labels would list them, with nothing yet withheld."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import attrgetter, itemgetter
from typing import Any

import msgspec
from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from labeling.forms.questions import Answers
from labeling.kinds import edit, kind_of
from labeling.models import Campaign, Kind, Label, OriginalTask
from labeling.models.fields import Moment
from labeling.support.database import streamed
from labeling.support.prepared import Slot, reading

ID_BLOCK = 10**10  # Above any id of Wiki Labels', so that a later document moves no task's id.
FACTS = (
    "pk",
    "verdict",
    "verdict_source",
    "vote_count",
    "vacancies",
    "state",
    "gold",
    "is_disputed",
)


class LabelRecord(msgspec.Struct, gc=False):
    user_id: int  # See `public_id`.
    timestamp: float
    data: Any  # As it was imported, or else the answers.
    answers: Answers
    source: str
    is_excluded: bool
    is_original: bool  # Taken over from Wiki Labels.


class Record(msgspec.Struct, gc=False):
    id: int
    data: Any
    labels: list[LabelRecord]  # Oldest first.
    pk: int  # Duplicates share this field and those below.
    verdict: Answers | None
    verdict_source: str
    vote_count: int
    vacancies: int
    state: str
    gold: str
    is_disputed: bool


# By the id of the original task, or None if made here, then by person and source.
_Labels = dict[int | None, dict[tuple[int | None, str], LabelRecord]]


def public_id(central_id: int | None, user_pk: int | None) -> int:
    """Negative for a local account or someone who left, and 0 for a label with no author."""
    return -(user_pk or 0) if central_id is None else central_id


def task_records(campaign: Campaign) -> Iterator[list[Record]]:
    """In batches, in order of id. Read inside `database.snapshot` for a consistent whole."""
    yield from _taken_over(campaign)
    yield from _added_here(campaign)


def _taken_over(campaign: Campaign) -> Iterator[list[Record]]:
    originals = campaign.original_tasks.order_by("number").values_list(
        "number", "data", *(f"task__{name}" for name in FACTS)
    )
    for rows in streamed(originals):
        labels = _labels([pk for _number, _data, pk, *_facts in rows])
        yield [
            Record(number, data, _listed(labels.get(pk), number), pk, *facts)
            for number, data, pk, *facts in rows
        ]


def _added_here(campaign: Campaign) -> Iterator[list[Record]]:
    kind = kind_of(campaign)
    highest = campaign.original_tasks.aggregate(highest=Max("number"))["highest"]
    offset = 0 if highest is None else (highest // ID_BLOCK + 1) * ID_BLOCK
    tasks = campaign.tasks.filter(~Exists(OriginalTask.objects.filter(task=OuterRef("pk"))))
    facts_of = itemgetter(*FACTS)
    private = edit.PRIVATE_KEYS if campaign.kind == Kind.EDIT else set()
    for rows in streamed(tasks.order_by("pk").values("data", *FACTS, *kind.EXPORT_COLUMNS)):
        labels = _labels([row["pk"] for row in rows])
        yield [
            Record(
                offset + row["pk"],
                kind.export_fields(row) | _without(row["data"], private),
                _listed(labels.get(row["pk"]), None),
                *facts_of(row),
            )
            for row in rows
        ]


def _without(data: dict[str, Any] | None, keys: set[str]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in keys} if data else {}


@reading
def _label_rows(task_ids: Slot) -> QuerySet[Label, Any]:
    """A person who labelled two duplicates has one current label, but both are listed."""
    wanted = Label.objects.filter(
        Q(superseded_at=None) | Q(original_task__isnull=False), task__among=task_ids
    )
    return wanted.order_by("pk").values_list(
        *("task", "original_task", "user", "user__central_id", Moment("created_at")),
        *("original_data", "answers", "source", "is_excluded"),
    )


def _labels(task_ids: list[int]) -> Mapping[int, _Labels]:
    rows = _label_rows(task_ids)
    found: defaultdict[int, _Labels] = defaultdict(dict)
    for task, number, user, central_id, moment, data, answers, source, is_excluded in rows:
        found[task].setdefault(number, {})[user, source] = LabelRecord(
            public_id(central_id, user),
            moment.timestamp(),
            answers if number is None else data,
            answers,
            source,
            is_excluded,
            number is not None,
        )
    return found


def _listed(labels: _Labels | None, number: int | None) -> list[LabelRecord]:
    """A correction made here takes the place of the person's imported label."""
    if not labels:
        return []
    latest = labels.get(number, {}) | labels.get(None, {})
    return sorted(latest.values(), key=attrgetter("timestamp"))
