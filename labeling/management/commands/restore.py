"""Load a backup into an empty database, of either kind."""

import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management.base import WinnowCommand
from labeling.operations.restoring import restore


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--force", action="store_true", help="replace what the database holds")

    def prepare_database(self) -> None:
        """The backup says which tables to make."""

    def handle(self, *, file: str, force: bool, **options: Any) -> None:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as backup:
            count = restore(backup, force=force)
        self.say(_("Rows restored: %s.") % f"{count:,}")
