"""Celery's door. Every job takes ids and may safely run twice."""

from contextlib import suppress

from labeling.celery import app
from labeling.comparisons import restart_lost_comparisons
from labeling.models import Campaign
from labeling.rounds import RoundInProgress, run_round
from labeling.schedule import restart_lost_rounds
from labeling.simulations import run_comparison


@app.task(name="retrain")
def retrain(campaign_id: int) -> None:
    if campaign := Campaign.objects.filter(pk=campaign_id).exclude(round_due_at=None).first():
        with suppress(RoundInProgress):  # It stays due, and the sweep comes back for it.
            run_round(campaign)


@app.task(name="compare")
def compare(comparison_id: int) -> None:
    run_comparison(comparison_id)


@app.task(name="sweep")
def sweep() -> None:
    restart_lost_rounds()
    restart_lost_comparisons()
