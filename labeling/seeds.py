"""Listed items, and the labels that they bring."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling import audit, history, pools
from labeling.database import batches
from labeling.errors import Refusal
from labeling.models import Campaign, Import, Label, LabelSource, Split, Task
from labeling.questions import Answers
from labeling.schedule import request_round
from labeling.sources.files import ListedEdit, read_edits
from labeling.sources.listed import entry_and_diff
from labeling.verdicts import decide


@dataclass(slots=True)
class Seed:
    answers: Answers
    source: str
    data: dict[str, Any]
    line: int


def import_labels(
    campaign: Campaign,
    paths: Sequence[Path],
    *,
    renames: Mapping[str, str] = {},
    random_sample: bool = False,
) -> Import:
    """Every label trains, unless the rows are a random sample: then a fifth is held for audit."""
    names = campaign.form.questionnaire.names
    if unknown := [name for name in renames.values() if name not in names]:
        raise Refusal(
            _("The form has no question “%(name)s”. It has: %(names)s.")
            % {"name": unknown[0], "names": ", ".join(names)}
        )
    columns = {name: name for name in names if name not in renames.values()} | dict(renames)

    def edits() -> Iterator[ListedEdit]:
        return (edit for path in paths for edit in read_edits(path, labels=columns))

    seeds = _gather(campaign, edits())  # Any fault in the files shows here, before a write.
    if not any(seed.answers for seed in seeds.values()):
        raise Refusal(
            _("No row has a label under %s. Name the column with --map COLUMN=QUESTION.")
            % ", ".join(columns)
        )
    history.store_edits(campaign.wiki, map(entry_and_diff, edits()))
    report = Import(
        campaign=campaign,
        sources=pools.describe_files(paths),
        is_random_sample=random_sample,
        eligible=len(seeds),
    )
    with transaction.atomic():
        pools.add_tasks(report, dict.fromkeys(seeds))
        for keys in batches(seeds):
            items = history.stored_items(campaign.wiki, keys)
            tasks = campaign.tasks.filter(item__in=items).annotate(key=F("item__key"))
            locked = tasks.select_for_update(no_key=True, of=["self"]).prefetch_related("labels")
            for task in locked:
                report.labelled += _sow(report, task, seeds[task.key])
        report.save(update_fields=["labelled"])
        audit.shuffle_undrawn(campaign)
        request_round(campaign.pk, at_once=True)
    return report


def _gather(campaign: Campaign, edits: Iterator[ListedEdit]) -> dict[str, Seed]:
    seeds: dict[str, Seed] = {}
    for edit in edits:
        if edit.wiki and edit.wiki != campaign.wiki.name:
            raise edit.row.refusal(
                _("this edit is from %(theirs)s, but the campaign is on %(ours)s")
                % {"theirs": edit.wiki, "ours": campaign.wiki.name}
            )
        source = _source(edit)
        seed = seeds.setdefault(str(edit.rev_id), Seed({}, source, {}, edit.row.line))
        for name, answer in edit.answers.items():
            if answer is not None and seed.answers.setdefault(name, answer) != answer:
                raise edit.row.refusal(
                    _("revision %(id)d has another answer to %(name)s on line %(line)d")
                    % {"id": edit.rev_id, "name": name, "line": seed.line}
                )
        seed.data |= edit.extra
    return seeds


def _source(edit: ListedEdit) -> str:
    """A machine's label stays a machine's, however often it is exported and imported."""
    if edit.row.boolean("auto_labeled"):
        return LabelSource.AUTOMATIC
    stated = edit.row.text("label_source")
    return stated if stated in {LabelSource.PROXY, LabelSource.AUTOMATIC} else LabelSource.IMPORTED


def _sow(report: Import, task: Task, seed: Seed) -> bool:
    """Whether the task got a new label."""
    questionnaire = report.campaign.form.questionnaire
    task.data = (task.data or {}) | seed.data or None
    current = [label for label in task.labels.all() if label.superseded_at is None]
    earlier = next((label for label in current if label.source == seed.source), None)
    known = earlier.answers if earlier else {}
    answers = questionnaire.complete(known | seed.answers)
    is_new = bool(seed.answers) and answers != known
    if is_new:
        if earlier:
            current.remove(earlier)
            Label.objects.filter(pk=earlier.pk).update(superseded_at=timezone.now())
        elif seed.source == LabelSource.IMPORTED:
            task.vacancies -= report.campaign.labels_per_task
        label = task.labels.create(campaign=report.campaign, source=seed.source, answers=answers)
        task.verdict, task.verdict_source, task.vote_count = decide(
            questionnaire, [*current, label]
        )
        if seed.source == LabelSource.IMPORTED and task.drawn_at is None:
            task.added_by, task.pool_probability = report, None
        if seed.source == LabelSource.IMPORTED and not report.is_random_sample:
            task.split = Split.TRAIN
    task.save()
    return is_new
