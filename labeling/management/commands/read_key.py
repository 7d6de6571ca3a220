"""Print an address at which Wiki Labels' clients can read a private campaign."""

from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management.base import WinnowCommand, find_campaign
from labeling.wikilabels.access import issue_key, revoke_keys


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("--revoke", action="store_true", help="end all of its keys instead")

    def handle(self, *, id: int, revoke: bool, **options: Any) -> None:
        campaign = find_campaign(id)
        if revoke:
            self.say(_("Keys revoked: %d.") % revoke_keys(campaign, None))
        else:
            self.stdout.write(issue_key(campaign, None))
