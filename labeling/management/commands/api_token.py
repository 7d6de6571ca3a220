"""Print a new API token for someone, and revoke their earlier one."""

from typing import Any

from django.core.management import CommandParser

from labeling.community.accounts import replace_api_token
from labeling.management.base import WinnowCommand, find_user


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        self.stdout.write(replace_api_token(find_user(name)))
