"""What a reader is told of each task. The reader may be one of the campaign's volunteers."""

from dataclasses import dataclass
from typing import Any, Self

import msgspec
from django.db.models import Count

from labeling.models import Campaign, Kind, Task
from labeling.wikilabels import revoting
from labeling.wikilabels.records import LabelRecord, Record

WITHDRAWN = Task.State.WITHDRAWN.value  # An enumeration is slow to look through, task after task.


class ListedTask(msgspec.Struct, omit_defaults=True, gc=False):
    id: int
    campaign_id: int
    data: Any
    labels: list[revoting.Listed]
    outvoted: int = 0  # Labels left out, because a client would have counted them otherwise.


@dataclass(frozen=True)
class Disclosure:
    campaign_id: int
    is_closed: bool
    naming_keys: tuple[str, ...]
    fields: list[str]  # Those that a client votes on again.
    leased: set[int]
    duplicated: set[int]
    # Imported data is in the old form's terms, and answers are in the repaired one's.
    with_answers: bool = False

    @classmethod
    def of(cls, campaign: Campaign, *, with_answers: bool = False) -> Self:
        questions = campaign.form.questionnaire.questions
        copies = campaign.original_tasks.values("task").annotate(count=Count("pk"))
        return cls(
            campaign_id=campaign.pk,
            is_closed=campaign.status == Campaign.Status.CLOSED,
            # Whatever names a newcomer's task names the editor.
            naming_keys=() if campaign.kind == Kind.NEWCOMER else ("id", "rev_id", "rev_ids"),
            fields=[q.name for q in questions if q.name in revoting.TIES and q.type == "yes_no"],
            leased=set(campaign.assignments.leased().values_list("task", flat=True)),
            duplicated=set(copies.filter(count__gt=1).values_list("task", flat=True)),
            with_answers=with_answers,
        )

    def task(self, record: Record) -> ListedTask:
        if self._may_be_served(record):
            return ListedTask(record.id, self.campaign_id, self._name(record.data), [])
        if record.gold or not record.labels:  # A closed campaign can be opened again.
            return ListedTask(record.id, self.campaign_id, record.data, [])
        counted = revoting.counted(record.labels)
        if self.fields and not self._is_untouched_duplicate(record):
            shown = revoting.agreeing(record, counted, self.fields)
        else:
            shown = counted
        labels = [self._label(label) for label in shown]
        return ListedTask(
            record.id, self.campaign_id, self._data(record), labels, _left_out(counted, shown)
        )

    def _label(self, label: LabelRecord) -> revoting.Listed:
        listed = revoting.listed(label, self.fields)
        if self.with_answers:
            listed.answers = label.answers
        return listed

    def _may_be_served(self, record: Record) -> bool:
        if self.is_closed or record.state == WITHDRAWN:
            return False
        is_wanted = record.vacancies > 0 or not record.labels  # A newcomer may await its edits.
        return is_wanted or bool(record.gold) or record.pk in self.leased

    def _name(self, data: Any) -> dict[str, Any]:
        """Any other key might tell of a revert, an editor or a score."""
        keys = self.naming_keys if isinstance(data, dict) else ()
        return {key: data[key] for key in keys if key in data}

    def _data(self, record: Record) -> Any:
        """Where there is no answer, a client would take an imported key for one."""
        if not (record.verdict and isinstance(record.data, dict)):
            return record.data
        if record.data.keys().isdisjoint(self.fields):
            return record.data
        unsure = [name for name in self.fields if record.verdict.get(name) is None]
        return {key: value for key, value in record.data.items() if key not in unsure}

    def _is_untouched_duplicate(self, record: Record) -> bool:
        """Each copy keeps the labels that it came with, though one verdict covers them all."""
        is_duplicate = self.is_closed and record.pk in self.duplicated
        return is_duplicate and all(label.is_original for label in record.labels)


def _left_out(counted: list[LabelRecord], shown: list[LabelRecord]) -> int:
    return 0 if shown is counted else sum(label not in shown for label in counted)
