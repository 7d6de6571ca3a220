"""Read the sentiment of a wiki's messages with SentiWordNet."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management.base import WinnowCommand, find_campaign
from labeling.talk.lexicons import import_lexicon


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="a campaign on the wiki")
        parser.add_argument("file", type=Path, help="SentiWordNet's own file")

    def handle(self, *, id: int, file: Path, **options: Any) -> None:
        words = import_lexicon(find_campaign(id).wiki, file)
        self.say(_("Words with a score: %s.") % f"{words:,}")
