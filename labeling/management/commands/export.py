"""Print a campaign's observations as JSON Lines or CSV."""

import sys
from typing import Any

from django.core.management import CommandParser

from labeling.campaigns.exports import ExportOptions, export_csv, export_lines
from labeling.management.base import WinnowCommand, find_campaign


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("--all", action="store_true", help="add unlabelled tasks")
        parser.add_argument("--votes", action="store_true", help="add each person's labels")
        parser.add_argument("--text", action="store_true", help="add wiki text and editors' names")
        parser.add_argument("--csv", action="store_true", help="in place of JSON Lines")

    def handle(self, *, id: int, all: bool, votes: bool, text: bool, **options: Any) -> None:
        # As bytes, since JSON is UTF-8 whatever the terminal's locale.
        export = export_csv if options["csv"] else export_lines
        lines = export(find_campaign(id), ExportOptions(all=all, votes=votes, text=text))
        sys.stdout.buffer.writelines(lines)
        sys.stdout.flush()
