"""Fill a campaign's pool from a live wiki."""

from datetime import timedelta
from typing import Any

from django.core.management import CommandParser

from labeling.management import arguments
from labeling.management.base import find_campaign
from labeling.management.importing import ImportCommand, add_pool_rules, pool_rules
from labeling.models import Job


class Command(ImportCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--follow", type=arguments.hours, metavar="HOURS", help="then add new edits this often"
        )
        add_pool_rules(parser)

    def handle(self, *, id: int, follow: float | None, **options: Any) -> None:
        campaign = find_campaign(id)
        self.run(campaign, Job.Kind.WIKI, options, rules=pool_rules(options))
        if follow:
            campaign.follow_every = timedelta(hours=follow)
            campaign.save(update_fields=["follow_every"])
