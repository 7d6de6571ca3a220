"""Print the current model's figures as JSON, or its card, datasheet or archive."""

import json
import sys
from typing import Any

import msgspec
from django.core.management import CommandParser

from labeling.learning import publishing
from labeling.management.base import WinnowCommand, find_campaign

FORMATS = {
    "card": lambda campaign: publishing.model_card(campaign).encode(),
    "datasheet": lambda campaign: publishing.datasheet(campaign).encode(),
    "model": publishing.model_archive,
}


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("what", nargs="?", choices=["figures", *FORMATS], default="figures")

    def handle(self, *, id: int, what: str, **options: Any) -> None:
        if find_campaign(id).report is None:
            self.train(find_campaign(id))
        campaign = find_campaign(id)
        if what == "figures":
            self.stdout.write(json.dumps(msgspec.to_builtins(campaign.report)))
        else:
            sys.stdout.buffer.write(FORMATS[what](campaign) or b"")
