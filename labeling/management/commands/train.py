"""Run one round now: retrain the models and rank the pool."""

import time
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.management.base import WinnowCommand, find_campaign
from labeling.models import Campaign, Round
from labeling.rounds import RoundInProgress, run_round


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")

    def handle(self, *, id: int, **options: Any) -> None:
        done = _run_when_free(find_campaign(id))
        facts = {"number": done.number, "count": done.tasks_trained_on, "strategy": done.strategy}
        if done.status != Round.Status.FINISHED:
            raise Refusal(_("Round %(number)d did not finish.") % facts + f" {done.error}")
        self.say(_("Round %(number)d: %(count)d labelled tasks, ranked by %(strategy)s.") % facts)


def _run_when_free(campaign: Campaign) -> Round:
    while True:
        try:
            return run_round(campaign)
        except RoundInProgress:
            time.sleep(0.5)
