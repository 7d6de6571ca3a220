"""A campaign's observations, one JSON object a task."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec

from labeling.judging import audit
from labeling.kinds import kind_of
from labeling.models import Campaign, Kind, Label, LabelSource, Split, Task
from labeling.models.tasks import PEOPLE
from labeling.support.batching import batches
from labeling.support.database import snapshot
from labeling.support.spreadsheets import csv_chunks

Observation = dict[str, Any]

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
    """The same rows. They are read twice, since the header needs every key."""
    with snapshot():
        rows = chain.from_iterable(_observations(campaign, options))
        keys = dict.fromkeys(key for row in rows for key in row)
        first = [next(iter(keys), kind_of(campaign).ID), *campaign.form.questionnaire.names]
        columns = list(dict.fromkeys([*first, *keys]))
        yield from csv_chunks(columns, _observations(campaign, options))


def _observations(campaign: Campaign, options: ExportOptions) -> Iterator[list[Observation]]:
    kind = kind_of(campaign)
    draw = audit.Draw.of(campaign)
    tasks = campaign.tasks.all() if options.all else campaign.tasks.labelled()
    columns = [*TASK_COLUMNS, *kind.EXPORT_COLUMNS, *(kind.TEXT_COLUMNS if options.text else ())]
    withheld = {*campaign.form.questionnaire.names}
    if campaign.kind == Kind.EDIT and not options.text:
        withheld |= {"page_title", "user", "comment"}
    for rows in batches(tasks.order_by("pk").values(*columns).iterator()):
        votes = _votes([row["pk"] for row in rows]) if options.votes else None
        observations = [
            {
                **kind.export_fields(row),
                **(row["verdict"] or {}),
                "wiki": campaign.wiki.name,
                **_provenance(row, draw),
                **(kind.text_fields(row) if options.text else {}),
                **({} if votes is None else {"votes": votes[row["pk"]]}),
            }
            for row in rows
        ]
        for observation, row in zip(observations, rows, strict=True):
            for key, value in (row["data"] or {}).items():
                # Winnow has nothing better to say than an imported `autolabel`.
                if key == "autolabel" or not (key in observation or key in withheld):
                    observation[key] = value
        yield observations


def _provenance(row: Observation, draw: audit.Draw) -> Observation:
    fields = {
        "auto_labeled": row["verdict_source"] in {LabelSource.AUTOMATIC, LabelSource.PROXY},
        "label_source": row["verdict_source"] or None,
        "vote_count": row["vote_count"],
        "split": row["split"],
        "strategy": row["chosen_by__strategy"],
        "round": row["chosen_by__round__number"],
        "rank": row["chosen_by__rank"],
        "pool_probability": row["pool_probability"],
    }
    is_judged = row["verdict_source"] in PEOPLE
    if row["split"] == Split.AUDIT and is_judged and row["state"] == Task.State.READY:
        chances = row["draw_probability"], row["draw_weight"]
        fields["draw_probability"] = draw.probability(*chances)
        fields["weight"] = audit.stands_for(row["pool_probability"]) / draw.chance_of_label(
            *chances
        )
    return fields


def _votes(task_ids: list[int]) -> dict[int, list[Observation]]:
    votes = defaultdict(list)
    labels = Label.objects.current().filter(task__in=task_ids, is_excluded=False).order_by("pk")
    columns = ("task", "user__username", "user__central_id", "source", "created_at", "answers")
    for task_id, name, central_id, source, created_at, answers in labels.values_list(*columns):
        name = name or (central_id and f"Wiki user {central_id}")
        votes[task_id].append(
            {"labeler": name, "source": source, "timestamp": created_at, "answers": answers}
        )
    return votes
