"""Write the whole database to a file, while people go on labeling."""

import signal
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from labeling.management.base import WinnowCommand
from labeling.operations.backup_format import Damaged
from labeling.operations.backups import back_up, back_up_to


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard output")

    def prepare_database(self) -> None:
        """A backup taken just before an upgrade must leave the database as it is."""
        if not MigrationRecorder(connection).applied_migrations():
            super().prepare_database()

    def handle(self, *, file: str, **options: Any) -> None:
        # Python's own way of ending on this signal would leave the draft behind.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
        count = _back_up_to_stdout() if file == "-" else back_up_to(Path(file))
        self.say(_("Rows backed up: %s.") % f"{count:,}")


def _back_up_to_stdout() -> int:
    """Other commands end quietly when their reader leaves, but part of a backup is no backup."""
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            return back_up(output)
    except BrokenPipeError as error:
        raise Damaged from error
