"""Run the web server, the workers and the scheduler."""

import logging
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.community.accounts import first_admin_link
from labeling.management import arguments
from labeling.management.base import WinnowCommand
from labeling.management.processes import PROCESSES, listen, supervise

logger = logging.getLogger("labeling.operations.serve")


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--bind", type=arguments.address, default="127.0.0.1:8000", metavar="HOST:PORT"
        )
        parser.add_argument(
            "--only", nargs="+", choices=PROCESSES, default=PROCESSES, help="run just these"
        )

    def handle(self, *, bind: tuple[str, int], only: list[str], **options: Any) -> None:
        listener = None
        if "web" in only:
            listener, address = listen(*bind)
            self.say(_("Winnow is at %s. Ctrl-C stops it.") % address)
            if link := first_admin_link():
                self.say(_("This link signs you in as the site admin, once."))
                self.stdout.write(link)
                self.stdout.flush()
        supervise(listener, only)

    def say(self, message: str) -> None:
        if settings.LOG_FORMAT == "json":
            logger.info(message)
        else:
            super().say(message)
