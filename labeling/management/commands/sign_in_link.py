"""Print a link that signs someone in, once."""

from typing import Any

from django.core.management import CommandParser

from labeling.community.accounts import create_site_admin, issue_sign_in_link
from labeling.management.base import WinnowCommand, find_user


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--new-site-admin", action="store_true", help="first create them, as a site admin"
        )

    def handle(self, *, name: str, new_site_admin: bool, **options: Any) -> None:
        user = create_site_admin(name) if new_site_admin else find_user(name)
        self.stdout.write(issue_sign_in_link(user))
