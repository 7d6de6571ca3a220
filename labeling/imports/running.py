"""Running an import job, in a worker or in the command that asked for it."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Cancelled, Refusal
from labeling.imports import live, messages, newcomers
from labeling.imports.approvals import import_approvals
from labeling.imports.dumps import import_dumps
from labeling.imports.lists import import_labels, import_tasks
from labeling.imports.requests import discard_data, run_in_background
from labeling.imports.uploads import on_disk
from labeling.intake import intake_of
from labeling.models import Campaign, Import, Job, Kind
from labeling.models.campaigns import CLEARING, BeingEmptied
from labeling.models.tasks import EXCLUSION_LABELS
from labeling.sources.sampling import PoolRules
from labeling.support.database import OUTAGES
from labeling.support.locks import expiry, lock_kept
from labeling.support.progress import Advance, Progress, Stage, silent

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 5
REPORT_SECONDS = 1


class Importer(Protocol):
    """Draws a pool of some kind other than edits."""

    def plan(self, campaign: Campaign, rules: PoolRules) -> PoolRules:
        """The rules for a live wiki, with both dates set."""

    def import_dumps(
        self, campaign: Campaign, paths: Sequence[Path], rules: PoolRules, progress: Progress
    ) -> Import: ...
    def import_wiki(self, campaign: Campaign, rules: PoolRules, progress: Progress) -> Import: ...


IMPORTERS: dict[str, Importer] = {Kind.MESSAGE: messages, Kind.NEWCOMER: newcomers}


def run_job(job_id: int, progress: Progress = silent) -> str | None:
    """Its summary, or None if another process has it. A failure is recorded, and raised."""
    this = Job.objects.active().filter(pk=job_id)
    if not this.unclaimed().update(locked_until=expiry(), attempts=F("attempts") + 1):
        return None
    job = Job.objects.select_related("campaign").get(pk=job_id)
    try:
        if job.campaign.status in CLEARING:
            raise BeingEmptied
        if job.attempts > MAX_ATTEMPTS:
            raise Refusal(
                _("This import was interrupted %d times, and has been given up.") % MAX_ATTEMPTS
            )
        # Even once it is cancelled, since a draft is not cleared until its imports have stopped.
        with lock_kept(Job.objects.filter(pk=job_id)):
            outcome = RUNNERS[job.kind](job, _recorded(this, progress))
    except OUTAGES:
        raise
    except Exception as error:
        if not this.exists():  # Cancelling takes its data away, which may be what it tripped on.
            _end(job, Job.Status.CANCELLED)
            raise Cancelled from error
        _end(job, Job.Status.FAILED, str(error) if isinstance(error, Refusal) else repr(error))
        raise
    except KeyboardInterrupt:
        _end(job, Job.Status.CANCELLED)
        raise
    _end(job, Job.Status.FINISHED, outcome)
    return outcome


@transaction.atomic
def _end(job: Job, status: str, outcome: str = "") -> None:
    Job.objects.active().filter(pk=job.pk).update(status=status, outcome=outcome)
    Job.objects.filter(pk=job.pk).update(locked_until=timezone.now())
    discard_data(job)


def preview_job(job: Job, progress: Progress) -> str:
    """A live import's first edits now, with the rest left to a worker."""
    if report := live.preview_wiki(job.campaign, _period(job), progress):
        run_in_background(job)
        return report.summary
    return run_job(job.pk, progress) or ""


def _recorded(this: QuerySet[Job], shown: Progress) -> Progress:
    """Progress also goes to the job's row, for the browser. That is when a cancellation is seen."""

    @contextmanager
    def progress(stage: Stage, total: int) -> Iterator[Advance]:
        done, due = 0, 0.0

        def advance(amount: int) -> None:
            nonlocal done, due
            done += amount
            show(amount)
            if time.monotonic() >= due:
                due = time.monotonic() + REPORT_SECONDS
                if not this.update(stage=stage, done=done, total=total):
                    raise Cancelled

        with shown(stage, total) as show:
            advance(0)
            yield advance

    return progress


def _paths(job: Job) -> list[Path]:
    return [Path(name) for name in job.arguments.get("paths", [])]


@contextmanager
def _files(job: Job) -> Iterator[list[Path]]:
    if not (name := job.arguments.get("upload")):
        yield _paths(job)
        return
    pieces = job.data.filter(name="upload").order_by("pk").values_list("content", flat=True)
    with on_disk(name, pieces.iterator(1)) as path:
        yield [path]


def _dumps(job: Job, progress: Progress) -> str:
    rules = msgspec.convert(job.arguments["rules"], PoolRules)
    with _files(job) as paths:
        if job.campaign.kind == Kind.EDIT:
            return import_dumps(job.campaign, paths, rules, progress, job).summary
        return _importer(job).import_dumps(job.campaign, paths, rules, progress).summary


def _wiki(job: Job, progress: Progress) -> str:
    if job.campaign.kind != Kind.EDIT:
        importer = _importer(job)
        return importer.import_wiki(job.campaign, _period(job, importer.plan), progress).summary
    return live.import_wiki(job.campaign, _period(job), progress, like=_followed(job)).summary


def _importer(job: Job) -> Importer:
    if job.campaign.kind not in IMPORTERS:
        raise Refusal(_("This campaign’s items come from a list. Add them with import_tasks."))
    return IMPORTERS[job.campaign.kind]


def _followed(job: Job) -> Import | None:
    return live.last_live_import(job.campaign) if job.arguments.get("follows") else None


def _period(
    job: Job, plan: Callable[[Campaign, PoolRules], PoolRules] = live.plan_period
) -> PoolRules:
    """Settled by the first attempt, so that a later one chooses the same edits."""
    if "rules" not in job.notes:
        asked = job.arguments.get("rules", {})
        if followed := _followed(job):
            asked = followed.rules | {"since": None, "until": None}
        planned = plan(job.campaign, msgspec.convert(asked, PoolRules))
        job.notes["rules"] = msgspec.to_builtins(planned)
        job.save(update_fields=["notes"])
    return msgspec.convert(job.notes["rules"], PoolRules)


def _list(job: Job, progress: Progress) -> str:
    with _files(job) as paths:
        if (options := job.arguments.get("labels")) is None:
            return import_tasks(job.campaign, paths, progress).summary
        return import_labels(job.campaign, paths, progress, **options).summary


def _approvals(job: Job, progress: Progress) -> str:
    if job.campaign.kind != Kind.EDIT:
        raise Refusal(_("This campaign is not about edits."))
    since = job.arguments["since"]
    return import_approvals(job.campaign, _paths(job), progress, since=since).summary


def _texts(job: Job, progress: Progress) -> str:
    counts = intake_of(job.campaign).fetch_waiting(job.campaign, progress)
    withdrawn = (
        _("Withdrawn, %(reason)s: %(count)s.") % {"reason": label, "count": f"{counts[reason]:,}"}
        for reason, label in EXCLUSION_LABELS.items()
        if counts[reason]
    )
    return "\n".join([_("Fetched: %s.") % f"{counts[None]:,}", *withdrawn])


RUNNERS: dict[str, Callable[[Job, Progress], str]] = {
    Job.Kind.DUMPS: _dumps,
    Job.Kind.WIKI: _wiki,
    Job.Kind.LIST: _list,
    Job.Kind.APPROVALS: _approvals,
    Job.Kind.TEXTS: _texts,
}
