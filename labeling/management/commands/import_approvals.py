"""Add Flagged Revisions approvals as proxy labels, from files or the wiki's review log."""

from datetime import datetime
from typing import Any

from django.core.management import CommandParser

from labeling.management import arguments
from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand
from labeling.models import Job


class Command(ImportCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="*", metavar="FILE")
        parser.add_argument("--since", type=arguments.start_of, metavar="DATE", help="in the log")

    def handle(self, *, id: int, files: list[str], since: datetime | None, **options: Any) -> None:
        start = int(since.timestamp()) if since else 0
        self.run(find_campaign(id), Job.Kind.APPROVALS, options, files, since=start)
