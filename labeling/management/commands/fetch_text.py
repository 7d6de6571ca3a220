"""Fetch from the wiki the text that a campaign's tasks wait for."""

from typing import Any

from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand
from labeling.models import Job


class Command(ImportCommand):
    def handle(self, *, id: int, **options: Any) -> None:
        self.run(find_campaign(id), Job.Kind.TEXTS, options)
