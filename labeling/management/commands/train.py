"""Run one round now: retrain the models and rank the pool."""

from typing import Any

from django.core.management import CommandParser

from labeling.management.base import WinnowCommand, find_campaign


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")

    def handle(self, *, id: int, **options: Any) -> None:
        self.train(find_campaign(id))
