"""Listed items, and the labels that they bring."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _

from labeling import history, pools
from labeling.batching import read_ahead
from labeling.errors import Refusal
from labeling.imports.seeds import sow
from labeling.locks import lock_wiki
from labeling.models import Campaign, Import, LabelSource
from labeling.progress import Progress, Stage, silent
from labeling.questions import Answers
from labeling.sources.files import ListedEdit, read_edits
from labeling.sources.listed import check_wiki, entry_and_diff

BATCH_ROWS, BATCH_TEXTS = 5000, 200


def import_tasks(campaign: Campaign, paths: Sequence[Path], progress: Progress = silent) -> Import:
    return _import(campaign, paths, {}, progress)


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
    names = campaign.form.questionnaire.names
    if unknown := [name for name in renames.values() if name not in names]:
        raise Refusal(
            _("The form has no question “%(name)s”. It has: %(names)s.")
            % {"name": unknown[0], "names": ", ".join(names)}
        )
    columns = {name: name for name in names if name not in renames.values()} | dict(renames)
    return _import(campaign, paths, columns, progress, source, is_random_sample=random_sample)


def _import(
    campaign: Campaign,
    paths: Sequence[Path],
    columns: Mapping[str, str],
    progress: Progress,
    source: str = "",
    **details: bool,
) -> Import:
    def edits() -> Iterator[ListedEdit]:
        return (edit for path in paths for edit in read_edits(path, labels=columns))

    count = _check(campaign, edits(), columns, source, progress)
    report = campaign.imports.create(sources=pools.describe_files(paths), eligible=count, **details)
    with progress(Stage.ADDING, count) as advance:
        for batch in read_ahead(_batches(edits())):
            add_rows(report, batch, source)
            advance(len(batch))
    with transaction.atomic():
        lock_wiki(campaign.wiki)
        pools.open_for_labeling(report)
    return report


def add_rows(report: Import, edits: Sequence[ListedEdit], source: str) -> None:
    wiki = report.campaign.wiki
    if with_text := [
        edit for edit in edits if edit.text is not None or edit.added_text is not None
    ]:
        history.store_edits(wiki, map(entry_and_diff, with_text))
    data: dict[str, dict[str, object]] = {}
    seeds: defaultdict[str, dict[str, Answers]] = defaultdict(dict)  # By source, then by key.
    for edit in edits:
        if edit.extra:
            data.setdefault(str(edit.rev_id), {}).update(edit.extra)
        if answers := {name: value for name, value in edit.answers.items() if value is not None}:
            seeds[_source(edit, source)].setdefault(str(edit.rev_id), {}).update(answers)
    with transaction.atomic():
        lock_wiki(wiki)
        items = history.store_bare(wiki, {edit.rev_id: edit.reverted for edit in edits})
        pools.add_tasks(report, items, data=data, for_volunteers=not source)
        for each in sorted(seeds, key=LabelSource.values.index):
            sow(report, each, seeds[each])


def _check(
    campaign: Campaign,
    edits: Iterable[ListedEdit],
    columns: Mapping[str, str],
    source: str,
    progress: Progress,
) -> int:
    """Any fault in the files shows here, before a write. Returns the number of rows."""
    count = 0
    said: dict[tuple[int, str, str], int] = {}  # The line, negative where it says no.
    with progress(Stage.READING, 0) as advance:
        for count, edit in enumerate(edits, 1):
            check_wiki(edit, campaign.wiki.name)
            for name, answer in edit.answers.items():
                if answer is None:
                    continue
                key = edit.rev_id, name, _source(edit, source)
                line = said.setdefault(key, edit.row.line if answer else -edit.row.line)
                if (line > 0) != answer:
                    raise edit.row.refusal(
                        _("revision %(id)d has another answer to %(name)s on line %(line)d")
                        % {"id": edit.rev_id, "name": name, "line": abs(line)}
                    )
            if count % 1000 == 0:
                advance(1000)
    if columns and not said:
        raise Refusal(
            _("No row has a label under %s. Name the column with --map COLUMN=QUESTION.")
            % ", ".join(columns)
        )
    return count


def _batches(edits: Iterable[ListedEdit]) -> Iterator[list[ListedEdit]]:
    """Many rows at a time, but few whole pages."""
    batch: list[ListedEdit] = []
    texts = 0
    for edit in edits:
        batch.append(edit)
        texts += edit.text is not None
        if len(batch) == BATCH_ROWS or texts == BATCH_TEXTS:
            yield batch
            batch, texts = [], 0
    if batch:
        yield batch


def _source(edit: ListedEdit, stated: str) -> str:
    """What a row shows to be a machine's label stays one, whatever the file is said to hold."""
    row, autolabel = edit.row, edit.extra.get("autolabel")
    if (own := row.text("label_source")) in {LabelSource.PROXY, LabelSource.AUTOMATIC}:
        return str(own)
    if row.get("approved") and row.boolean("approved"):
        return LabelSource.PROXY
    is_automatic = row.boolean("auto_labeled")
    if is_automatic is None and isinstance(autolabel, dict):
        is_automatic = autolabel.get("needs_review") is False
    return LabelSource.AUTOMATIC if is_automatic else stated
