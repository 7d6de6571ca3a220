"""Labels to list for a task, such that a client that votes again reaches Winnow's verdict."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from labeling.forms.questions import Answer, Answers
from labeling.models import LabelSource
from labeling.models.tasks import MACHINES
from labeling.wikilabels.records import LabelRecord, Record, public_id

# What `editquality fetch_labels` reads, and what it makes of a tie.
TIES = {"damaging": False, "goodfaith": True}
AUTOMATED = "automated"


class Listed(msgspec.Struct, omit_defaults=True, gc=False):
    user_id: int
    timestamp: float
    data: Any
    answers: Answers | None = None


def counted(labels: list[LabelRecord]) -> list[LabelRecord]:
    """Wiki Labels has one label a person, so a reviewer's decision replaces their own vote."""
    kept = [label for label in labels if not label.is_excluded]
    if len(kept) < 2 or len({label.user_id for label in kept}) == len(kept):
        return kept
    weakest_first = sorted(kept, key=lambda label: -LabelSource.values.index(label.source))
    best = {(label.user_id, label.source in MACHINES): label for label in weakest_first}
    return [label for label in kept if label in best.values()]


def listed(label: LabelRecord, fields: Sequence[str]) -> Listed:
    """`fields` are those of `TIES` that the form asks. With any, a label has them all."""
    if not fields and label.is_original:
        return Listed(label.user_id, label.timestamp, label.data)
    data = dict(label.data if isinstance(label.data, dict) else label.answers)
    if label.source in MACHINES:
        data.setdefault(AUTOMATED, True)
    else:
        data.pop(AUTOMATED, None)
    for name in TIES if fields else ():
        answer = label.answers.get(name)
        if name not in data or (name in fields and data[name] != answer):
            data[name] = answer
    return Listed(label.user_id, label.timestamp, data)


def agreeing(record: Record, labels: list[LabelRecord], fields: Sequence[str]) -> list[LabelRecord]:
    """The first selection that votes as Winnow did, or else the verdict as a label by nobody."""
    if record.verdict is None or not labels:
        return []
    source = record.verdict_source
    if len(labels) == 1 and (labels[0].answers, labels[0].source) == (record.verdict, source):
        return labels  # Most tasks.
    verdict = {name: record.verdict.get(name) for name in fields}
    for selection in _selections(labels, source, verdict):
        if selection and _revote(selection, fields) == (verdict, source in MACHINES):
            return selection
    stated = msgspec.structs.replace(
        labels[-1],
        user_id=public_id(None, None),
        data=record.verdict,
        answers=record.verdict,
        source=source,
    )
    return [stated]


def _selections(
    labels: list[LabelRecord], source: str, verdict: Answers
) -> Iterator[list[LabelRecord]]:
    """From the most complete down. Nobody's answer is ever altered."""
    yield labels
    deciding = [label for label in labels if label.source == source]
    yield deciding
    yield [
        label
        for label in deciding
        if all(label.answers.get(name) in (None, answer) for name, answer in verdict.items())
    ]


def _revote(labels: list[LabelRecord], fields: Sequence[str]) -> tuple[Answers, bool]:
    """The client's answers, and whether it calls them automatic."""
    people = [label for label in labels if label.source not in MACHINES]
    return {name: _majority(people or labels, name) for name in fields}, not people


def _majority(labels: list[LabelRecord], name: str) -> Answer:
    votes = [label.answers.get(name) for label in labels]
    yes, no = votes.count(True), votes.count(False)
    if yes == no:
        return TIES[name] if yes else None
    return yes > no
