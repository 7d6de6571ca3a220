"""Listed items, and the labels that they bring."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from labeling.campaigns.setup import configure
from labeling.errors import Refusal
from labeling.forms.questions import Answer, Answers
from labeling.imports.columns import AnswerColumns
from labeling.imports.recognising import settings_to_suit
from labeling.imports.seeds import sow
from labeling.intake import Listed, intake_of, message_rows, named
from labeling.models import Campaign, Import, Kind, LabelSource
from labeling.sources.files import Row, read_rows
from labeling.store import pools
from labeling.support.batching import read_ahead
from labeling.support.locks import ROWS_PER_TURN, turn_to_write
from labeling.support.progress import Progress, Stage, silent

logger = logging.getLogger(__name__)

BATCH_LENGTH = 10_000_000


class Line(NamedTuple):
    listed: Listed
    answers: Answers
    source: str


def import_tasks(campaign: Campaign, paths: Sequence[Path], progress: Progress = silent) -> Import:
    return _import(campaign, paths, None, progress)


def import_labels(
    campaign: Campaign,
    paths: Sequence[Path],
    progress: Progress = silent,
    *,
    renames: Mapping[str, str] = {},
    random_sample: bool = False,
    source: str = LabelSource.IMPORTED,
) -> Import:
    """Every label trains, unless the rows are a random sample: then a fifth is held for audit."""
    columns = AnswerColumns(campaign.form.questionnaire, renames)
    return _import(campaign, paths, columns, progress, source, is_random_sample=random_sample)


def _import(
    campaign: Campaign,
    paths: Sequence[Path],
    columns: AnswerColumns | None,
    progress: Progress,
    source: str = "",
    **details: bool,
) -> Import:
    changes, suited = settings_to_suit(campaign, paths[0]), copy(campaign)
    vars(suited).update(changes)  # Saved only once the files have passed.

    def lines() -> Iterator[Line]:
        for row in chain.from_iterable(map(read_rows, paths)):
            line = _line(row, suited, columns, source)
            if suited.kind == Kind.MESSAGE and not source:  # A label is about the whole text.
                parts = message_rows.split(cast(message_rows.ListedMessage, line.listed), suited)
                yield from (line._replace(listed=part) for part in parts)
            else:
                yield line

    count = _check(lines(), columns, progress)
    if changes:
        configure(campaign, **changes)
        logger.warning(_("These rows are not edits, so the view is now %s."), campaign.view)
    report = campaign.imports.create(sources=pools.describe_files(paths), eligible=count, **details)
    with progress(Stage.ADDING, count) as advance:
        for batch in read_ahead(_batches(lines())):
            _add(report, batch, for_volunteers=not source)
            advance(len(batch))
    with turn_to_write(campaign.wiki):
        pools.open_for_labeling(report)
    return report


def _line(row: Row, campaign: Campaign, columns: AnswerColumns | None, source: str) -> Line:
    """The answers are taken out first, so that a question may share a name with an item's key."""
    answers = columns.take(row) if columns else {}
    listed = intake_of(campaign).read(row, campaign)
    return Line(listed, answers, _source(listed, source) if answers else source)


def _add(report: Import, lines: Sequence[Line], *, for_volunteers: bool) -> None:
    campaign, batch = report.campaign, [line.listed for line in lines]
    intake = intake_of(campaign)
    intake.store(campaign, batch)
    data: dict[str, dict[str, object]] = {}
    seeds: defaultdict[str, dict[str, Answers]] = defaultdict(dict)  # By source, then by key.
    for listed, answers, source in lines:
        if listed.extra:
            data.setdefault(listed.key, {}).update(listed.extra)
        if answers:
            seeds[source].setdefault(listed.key, {}).update(answers)
    with turn_to_write(campaign.wiki):
        items = intake.reserve(campaign, batch)
        pools.add_tasks(report, items, data=data, for_volunteers=for_volunteers)
        for each in sorted(seeds, key=LabelSource.values.index):
            sow(report, each, seeds[each])


def _check(lines: Iterable[Line], columns: AnswerColumns | None, progress: Progress) -> int:
    """Any fault in the files shows here, before a write. Returns the number of rows."""
    count = 0
    said: dict[tuple[str, str, str], tuple[Answer, int]] = {}  # With its line.
    with progress(Stage.READING, 0) as advance:
        for count, (listed, answers, source) in enumerate(lines, 1):
            for name, answer in answers.items():
                first, line = said.setdefault((listed.key, name, source), (answer, listed.row.line))
                if first != answer:
                    raise listed.row.refusal(
                        _("%(id)s has another answer to %(name)s on line %(line)d")
                        % {"id": named(listed), "name": name, "line": line}
                    )
            if count % 1000 == 0:
                advance(1000)
    if columns and not said:
        raise Refusal(
            _("No row has a label under %s. Name the column with --map COLUMN=QUESTION.")
            % ", ".join(columns.of_questions)
        )
    return count


def _batches(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Many rows at a time, but few whole pages."""
    batch: list[Line] = []
    length = 0
    for line in lines:
        batch.append(line)
        length += line.listed.length
        if len(batch) == ROWS_PER_TURN or length >= BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def _source(listed: Listed, stated: str) -> str:
    """What a row shows to be a machine's label stays one, whatever the file is said to hold."""
    row, autolabel = listed.row, listed.extra.get("autolabel")
    if (own := row.text("label_source")) in {LabelSource.PROXY, LabelSource.AUTOMATIC}:
        return str(own)
    if row.get("approved") and row.boolean("approved"):
        return LabelSource.PROXY
    is_automatic = row.boolean("auto_labeled")
    if is_automatic is None and isinstance(autolabel, dict):
        is_automatic = autolabel.get("needs_review") is False
    return LabelSource.AUTOMATIC if is_automatic else stated
