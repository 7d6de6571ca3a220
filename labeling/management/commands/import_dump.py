"""Fill a campaign's pool from XML history dumps."""

from typing import Any

from django.core.management import CommandParser

from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand, add_pool_rules, pool_rules
from labeling.models import Job


class Command(ImportCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", metavar="FILE", help="plain, gz, bz2, xz or 7z")
        add_pool_rules(parser)

    def handle(self, *, id: int, files: list[str], **options: Any) -> None:
        self.run(find_campaign(id), Job.Kind.DUMPS, options, files, rules=pool_rules(options))
