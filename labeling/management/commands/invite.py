"""Print invitation links to a campaign, each good for one person."""

from typing import Any

from django.core.management import CommandParser

from labeling.community.people import invite_people
from labeling.management import arguments
from labeling.management.base import WinnowCommand, find_campaign
from labeling.models import Role


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("--count", type=arguments.positive, default=1)
        parser.add_argument("--role", choices=Role.values, default=Role.VOLUNTEER.value)

    def handle(self, *, id: int, count: int, role: str, **options: Any) -> None:
        campaign = find_campaign(id)
        self.stdout.write("\n".join(invite_people(campaign, None, role=role, count=count)))
