"""Add edits that have labels already, as the seed set."""

from typing import Any

from django.core.management import CommandParser

from labeling.management import arguments
from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand
from labeling.models import Job, LabelSource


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
        parser.add_argument(
            "--source", choices=LabelSource.values[2:], default="imported", help="if not people"
        )

    def handle(self, *, id: int, files: list[str], **options: Any) -> None:
        labels = {name: options[name] for name in ("random_sample", "source")}
        labels["renames"] = dict(options["renames"])
        self.run(find_campaign(id), Job.Kind.LIST, options, files, labels=labels)
