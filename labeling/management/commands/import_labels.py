"""Add edits that have labels already, as the seed set."""

from typing import Any

from django.core.management import CommandParser

from labeling.management import arguments
from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand
from labeling.seeds import import_labels


class Command(ImportCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument(
            "--map",
            dest="renames",
            type=arguments.pairs,
            action="extend",
            default=[],
            metavar="COLUMN=QUESTION",
            help="read a question's answers from another column; may be repeated",
        )
        parser.add_argument(
            "--random-sample",
            action="store_true",
            help="the rows were drawn uniformly, so a fifth is held back to measure the model",
        )

    def handle(self, *, id: int, files: list[str], random_sample: bool, **options: Any) -> None:
        campaign, renames = find_campaign(id), dict(options["renames"])
        with arguments.readable_twice(files) as paths:
            report = import_labels(campaign, paths, renames=renames, random_sample=random_sample)
        self.finish(report, options)
