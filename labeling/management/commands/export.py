"""Print a campaign's observations as JSON Lines."""

import sys
from typing import Any

from django.core.management import CommandParser

from labeling.exports import ExportOptions, export_lines
from labeling.management.base import WinnowCommand, find_campaign


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("--all", action="store_true", help="add unlabelled tasks")
        parser.add_argument("--votes", action="store_true", help="add each person's labels")
        parser.add_argument("--text", action="store_true", help="add wiki text and editors' names")

    def handle(self, *, id: int, all: bool, votes: bool, text: bool, **options: Any) -> None:
        # As bytes, since JSON is UTF-8 whatever the terminal's locale.
        lines = export_lines(find_campaign(id), ExportOptions(all=all, votes=votes, text=text))
        sys.stdout.buffer.writelines(lines)
        sys.stdout.flush()
