"""A campaign's observations, one JSON object a task."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import QuerySet

from labeling.judging import audit
from labeling.kinds import edit, kind_of
from labeling.models import Campaign, Kind, Label, Split, Task
from labeling.models.fields import Moment
from labeling.models.tasks import MACHINES, PEOPLE
from labeling.support.database import snapshot, streamed
from labeling.support.prepared import Slot, reading
from labeling.support.spreadsheets import csv_chunks

Observation = dict[str, Any]
Votes = dict[int, list[Observation]]  # By task.

TASK_COLUMNS = (
    *("pk", "data", "verdict", "verdict_source", "vote_count", "split", "state"),
    *("pool_probability", "draw_probability", "draw_weight"),
    *("chosen_by__strategy", "chosen_by__round__number", "chosen_by__rank"),
)


@dataclass(frozen=True)
class ExportOptions:
    all: bool = False  # Unlabelled tasks too.
    votes: bool = False
    text: bool = False


def export_lines(campaign: Campaign, options: ExportOptions) -> Generator[bytes, None, None]:
    """JSON Lines in chunks, all from one snapshot of the database."""
    encoder = msgspec.json.Encoder()
    with snapshot():
        for observations in _observations(campaign, options):
            yield encoder.encode_lines(observations)


def export_csv(campaign: Campaign, options: ExportOptions) -> Generator[bytes, None, None]:
    """The same rows, with the item's id and the verdicts first."""

    def arrange(keys: list[str]) -> list[str]:
        first = [*(keys[:1] or [kind_of(campaign).ID]), *campaign.form.questionnaire.names]
        return list(dict.fromkeys([*first, *keys]))

    with snapshot():
        yield from csv_chunks(_observations(campaign, options), arrange)


def _observations(campaign: Campaign, options: ExportOptions) -> Iterator[list[Observation]]:
    kind, wiki, draw = kind_of(campaign), campaign.wiki.name, audit.Draw.of(campaign)
    tasks = campaign.tasks.all() if options.all else campaign.tasks.labelled()
    columns = [*TASK_COLUMNS, *kind.EXPORT_COLUMNS, *(kind.TEXT_COLUMNS if options.text else ())]
    withheld = {*campaign.form.questionnaire.names}
    if campaign.kind == Kind.EDIT and not options.text:
        withheld |= edit.PRIVATE_KEYS

    def observe(row: Observation, votes: Votes) -> Observation:
        fields = kind.export_fields(row)
        if row["verdict"]:
            fields |= row["verdict"]
        fields["wiki"] = wiki
        fields |= _provenance(row, draw)
        if options.text:  # A question may be named like one of these.
            fields |= {key: x for key, x in kind.text_fields(row).items() if key not in withheld}
        if options.votes:
            fields["votes"] = votes.get(row["pk"], [])
        for key in row["data"] or ():
            # Winnow has nothing better to say than an imported `autolabel`, or an unusable id.
            is_lacking = key == "autolabel" or (key == "rev_id" and fields.get(key) is None)
            if is_lacking or not (key in fields or key in withheld):
                fields[key] = row["data"][key]
        return fields

    for rows in streamed(tasks.order_by("pk").values(*columns)):
        votes = _votes([row["pk"] for row in rows]) if options.votes else {}
        yield [observe(row, votes) for row in rows]


def _provenance(row: Observation, draw: audit.Draw) -> Observation:
    source = row["verdict_source"]
    fields = {
        "auto_labeled": source in MACHINES,
        "label_source": source or None,
        "vote_count": row["vote_count"],
        "split": row["split"],
        "strategy": row["chosen_by__strategy"],
        "round": row["chosen_by__round__number"],
        "rank": row["chosen_by__rank"],
        "pool_probability": row["pool_probability"],
    }
    if source in PEOPLE and row["split"] == Split.AUDIT and row["state"] == Task.State.READY:
        chances = row["draw_probability"], row["draw_weight"]
        stands_for = audit.stands_for(row["pool_probability"])
        fields["draw_probability"] = draw.probability(*chances)
        fields["weight"] = stands_for / draw.chance_of_label(*chances)
    return fields


def _votes(task_ids: list[int]) -> Votes:
    votes = defaultdict(list)
    for task, name, central_id, source, moment, answers in _counted_labels(task_ids):
        name = name or (central_id and f"Wiki user {central_id}")
        votes[task].append(
            {"labeler": name, "source": source, "timestamp": moment, "answers": answers}
        )
    return votes


@reading
def _counted_labels(task_ids: Slot) -> QuerySet[Label, Any]:
    labels = Label.objects.current().filter(task__among=task_ids, is_excluded=False)
    return labels.order_by("pk").values_list(
        "task", "user__username", "user__central_id", "source", Moment("created_at"), "answers"
    )
