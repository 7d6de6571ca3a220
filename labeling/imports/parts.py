"""A dump import's files, shared out among workers through the database.

The job works through the parts itself too, so it needs no worker and takes over any that stalls.
"""

import time
import zlib
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from django.utils import timezone

from labeling.errors import Cancelled
from labeling.learning.schedule import enqueue
from labeling.models import Job, JobPart
from labeling.sources.dumps import read_revisions
from labeling.sources.entries import Entry
from labeling.sources.pairing import diff_entries
from labeling.sources.revisions import Revision
from labeling.sources.sampling import Sample
from labeling.store import history
from labeling.support.batching import batches
from labeling.support.locks import expiry, lock_kept
from labeling.support.progress import Advance, Progress, Stage

T = TypeVar("T")

PIECE = 5000  # Revisions or entries in one stored row.


def survey(job: Job, paths: Sequence[Path], progress: Progress) -> Iterator[Revision]:
    """Every revision, without its text. Files that an earlier attempt read are not read again."""
    _run(job, Stage.SURVEY, [[path] for path in paths], progress)
    for path in paths:
        yield from _load(job, _name(Stage.SURVEY, [path]), Revision)


def store_diffs(
    job: Job, paths: Sequence[Path], entries: Sequence[Entry], sample: Sample, progress: Progress
) -> None:
    """Files that hold the same page stay together, since a diff may need a text from each."""
    pages = {entry.page_id for entry in entries}
    groups: list[tuple[list[Path], set[int]]] = []
    for path in paths:
        revisions = _load(job, _name(Stage.SURVEY, [path]), Revision)
        files, held = (
            [path],
            {revision.page.id for revision in revisions if revision.page.id in pages},
        )
        for other in [group for group in groups if group[1] & held]:
            groups.remove(other)
            files, held = sorted(other[0] + files, key=paths.index), held | other[1]
        groups.append((files, held))
    _save(job, "sample", [sample])
    for files, held in groups:
        _save(job, _name(Stage.DIFFS, files), (entry for entry in entries if entry.page_id in held))
    _run(job, Stage.DIFFS, [files for files, held in groups if held], progress)


def help_with(part_id: int) -> None:
    """For a worker. What it cannot read or finish, the job does itself, and reports on."""
    this = JobPart.objects.filter(pk=part_id)
    part = this.select_related("job").first()
    if part and all(Path(name).is_file() for name in part.paths):
        _work(part, lambda amount: None)


def _run(job: Job, stage: Stage, groups: Sequence[Sequence[Path]], progress: Progress) -> None:
    parts = [
        job.parts.get_or_create(
            stage=stage, name=_name(stage, files), defaults={"paths": list(map(str, files))}
        )[0]
        for files in groups
    ]
    sizes = {part: sum(Path(name).stat().st_size for name in part.paths) for part in parts}
    for part in parts[:0:-1]:
        enqueue("part", part.pk)
    with progress(stage, sum(sizes.values())) as advance:
        while parts:
            for part in list(parts):
                if _work(part, advance):
                    parts.remove(part)
                elif job.parts.filter(pk=part.pk, is_done=True).exists():
                    parts.remove(part)
                    advance(sizes[part])
            if parts:
                time.sleep(0.2)
                advance(0)


def _work(part: JobPart, advance: Advance) -> bool:
    """Whether this call did the part."""
    job, this = part.job, JobPart.objects.filter(pk=part.pk, is_done=False)
    if not this.filter(locked_until__lte=timezone.now()).update(locked_until=expiry()):
        return False
    try:
        with lock_kept(this), closing(_read(part, advance)) as revisions:
            if part.stage == Stage.SURVEY:
                _save(job, part.name, map(_without_text, revisions))
            else:
                edits = diff_entries(list(_load(job, part.name, Entry)), revisions)
                history.store_edits(job.campaign.wiki, edits, next(_load(job, "sample", Sample)))
        return bool(this.update(is_done=True))
    finally:
        this.update(locked_until=timezone.now())


def _read(part: JobPart, advance: Advance) -> Generator[Revision, None, None]:
    revisions = (each for name in part.paths for each in read_revisions(Path(name), advance))
    for count, revision in enumerate(revisions):
        if count % 1000 == 0 and not Job.objects.active().filter(pk=part.job_id).exists():
            raise Cancelled
        yield revision


def _without_text(revision: Revision) -> Revision:
    revision.content = None
    return revision


def _name(stage: Stage, paths: Sequence[Path]) -> str:
    """Changes with the files, so that nothing is resumed from another version of them."""
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return f"{stage}:{blake2b(repr(stamps).encode(), digest_size=16).hexdigest()}"


def _save(job: Job, name: str, values: Iterable[Any]) -> None:
    job.data.filter(name=name).delete()
    for batch in batches(values, PIECE):
        job.data.create(name=name, content=zlib.compress(msgspec.msgpack.encode(batch), 1))


def _load(job: Job, name: str, kind: type[T]) -> Iterator[T]:
    for pk in job.data.filter(name=name).order_by("pk").values_list("pk", flat=True):
        content = zlib.decompress(job.data.get(pk=pk).content)
        yield from msgspec.msgpack.decode(content, type=list[kind])  # type: ignore[valid-type]
