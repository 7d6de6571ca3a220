"""Ask the wiki now about every stored edit, and erase what it has hidden or deleted."""

from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management.base import WinnowCommand, find_campaign, progress_bar
from labeling.models import ItemText


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="any campaign on the wiki")
        parser.add_argument("--api", default="", metavar="URL", help="the wiki's address")
        parser.add_argument("--force", action="store_true", help="even if most edits seem gone")

    def handle(self, *, id: int, api: str, force: bool, **options: Any) -> None:
        from labeling.store import hiding, wikis

        wiki = find_campaign(id).wiki
        stored = list(ItemText.objects.filter(item__wiki=wiki).values_list("pk", flat=True))
        with wikis.address_on_trial(wiki, api):
            erased = hiding.check(wiki, stored, force=force, progress=progress_bar)
        self.say(
            _("Edits checked: %(all)d. Erased: %(erased)d.")
            % {"all": len(stored), "erased": erased}
        )
