"""Print the current model's probabilities for the items in a file."""

import json
from typing import Any

from django.core.management import CommandParser

from labeling.management import arguments
from labeling.management.base import WinnowCommand, all_or_nothing, find_campaign


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("file")

    def handle(self, *, id: int, file: str, **options: Any) -> None:
        from labeling.learning.scoring import score_rows
        from labeling.sources.files import read_rows

        campaign = find_campaign(id)
        with arguments.readable_twice([file]) as [path], all_or_nothing() as output:
            for row in score_rows(campaign, read_rows(path)):
                output.write(f"{json.dumps(row)}\n".encode())
