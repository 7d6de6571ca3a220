"""Merge files of observations by revision id, and print them as JSON Lines."""

import sys
from typing import Any

import msgspec
from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management import arguments
from labeling.management.base import WinnowCommand
from labeling.sources.files import read_rows
from labeling.sources.merging import merge
from labeling.support.batching import batches

LABELS = ("damaging", "goodfaith", "vandalism", "approved", "auto_labeled", "reverted_for_damage")
CONFLICTS_SHOWN = 20


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="later ones prevail")
        parser.add_argument("--id-column", default="rev_id")
        parser.add_argument(
            "--labels", type=arguments.names, default=[], metavar="A,B", help="more yes/no columns"
        )

    def handle(
        self, *, files: list[str], id_column: str, labels: list[str], **options: Any
    ) -> None:
        with arguments.readable_twice(files) as paths:
            rows = (row for path in paths for row in read_rows(path))
            merged, conflicts = merge(rows, id_column=id_column, labels=[*LABELS, *labels])
        sys.stdout.buffer.writelines(map(msgspec.json.Encoder().encode_lines, batches(merged)))
        sys.stdout.flush()
        for conflict in conflicts[:CONFLICTS_SHOWN]:
            self.say(conflict)
        if conflicts:
            self.say(
                _("Conflicting labels: %d. The later one was kept each time.") % len(conflicts)
            )
