"""Celery's door. Every job takes ids and may safely run twice."""

import logging
from contextlib import suppress

from labeling.celery import app
from labeling.errors import Refusal
from labeling.imports.parts import help_with
from labeling.imports.requests import start_due_jobs
from labeling.imports.running import run_job
from labeling.learning import pruning
from labeling.learning.chores import run_chore
from labeling.learning.comparisons import restart_lost_comparisons
from labeling.learning.rounds import run_due_round
from labeling.learning.schedule import restart_lost_rounds, start_due_chores
from labeling.learning.simulations import run_comparison
from labeling.learning.versions import retrain_outdated
from labeling.models import Campaign, Wiki
from labeling.quality.challengers import restart_lost_contests
from labeling.quality.contests import run_contest
from labeling.store import hiding, wikis

logger = logging.getLogger(__name__)


@app.task(name="retrain")
def retrain(campaign_id: int) -> dict[str, object] | None:
    """What it returns goes into the job's log line."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    done = run_due_round(campaign) if campaign else None
    return {"round": done.number, "status": done.status} if done else None


@app.task(name="chore")
def chore(chore_id: int) -> None:
    run_chore(chore_id)


@app.task(name="compare")
def compare(comparison_id: int) -> None:
    run_comparison(comparison_id)


@app.task(name="contest")
def contest(challenger_id: int) -> None:
    run_contest(challenger_id)


@app.task(name="import")
def run_import(job_id: int) -> None:
    with suppress(Refusal):  # The job's row has the reason.
        run_job(job_id)


@app.task(name="part")
def help_import(part_id: int) -> None:
    with suppress(Refusal):  # The job will meet the same fault, and report it.
        help_with(part_id)


@app.task(name="check_hidden")
def check_hidden() -> None:
    for wiki in filter(wikis.known_api, Wiki.objects.filter(alert="")):
        try:
            if due := hiding.due_for_checking(wiki):
                hiding.check(wiki, due)
        except Refusal as refusal:
            logger.warning("Hidden revisions of %s were not checked: %s", wiki.name, refusal)


@app.task(name="prune")
def prune() -> None:
    pruning.prune()


@app.task(name="sweep")
def sweep() -> None:
    restart_lost_rounds()
    retrain_outdated()
    start_due_chores()
    restart_lost_comparisons()
    restart_lost_contests()
    start_due_jobs()
