"""Celery's door. Every job takes ids and may safely run twice."""

from contextlib import suppress

from labeling.celery import app
from labeling.models import Campaign
from labeling.rounds import RoundInProgress, run_round
from labeling.schedule import restart_lost_rounds


@app.task(name="retrain")
def retrain(campaign_id: int) -> None:
    if campaign := Campaign.objects.filter(pk=campaign_id).exclude(round_due_at=None).first():
        with suppress(RoundInProgress):  # It stays due, and the sweep comes back for it.
            run_round(campaign)


@app.task(name="sweep")
def sweep() -> None:
    restart_lost_rounds()
