"""A flag that scripts written for Wiki Labels pass to every command."""

from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management.base import WinnowCommand


class AcceptsConfig(WinnowCommand):
    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--config", metavar="DIR", help="Wiki Labels' flag, which is ignored")
        return parser

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        finally:  # The flag may be why a campaign was not found.
            if options.get("config"):
                self.say(_("--config is ignored: Winnow's settings come from the environment."))
