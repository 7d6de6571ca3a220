"""What the commands that fill a pool share."""

from typing import Any

from django.core.management import CommandParser

from labeling.management.base import WinnowCommand
from labeling.management.reports import describe_import, describe_round
from labeling.models import Import
from labeling.rounds import run_round_now


class ImportCommand(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument(
            "--no-train", action="store_true", help="leave the next round to a worker"
        )

    def finish(self, report: Import, options: dict[str, Any]) -> None:
        """A round now, so that even the first volunteer is served a ranked queue."""
        self.say(describe_import(report))
        if not options["no_train"] and (report.added or report.labelled):
            self.say(describe_round(run_round_now(report.campaign)))
