"""Add the items listed in files, or on standard input."""

from typing import Any

from django.core.management import CommandParser

from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand
from labeling.models import Job


class Command(ImportCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="*", default=["-"], metavar="FILE")

    def handle(self, *, id: int, files: list[str], **options: Any) -> None:
        self.run(find_campaign(id), Job.Kind.LIST, options, files)
