"""Change a campaign's strategy, goals, or what it follows and publishes."""

from argparse import SUPPRESS, BooleanOptionalAction
from datetime import timedelta
from typing import Any

from django.core.management import CommandParser

from labeling.campaigns.setup import configure
from labeling.management import arguments
from labeling.management.base import WinnowCommand, find_campaign

OPTIONS = (
    *("strategy", "audit_share", "label_budget", "quality_target"),
    *("follow_every", "publishes_scores", "scorer_id"),
)


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        add = parser.add_argument_group("settings", argument_default=SUPPRESS).add_argument
        add("--strategy")
        add("--audit-share", type=float, help="of the tasks served (0.2)")
        add("--budget", dest="label_budget", type=_number, metavar="LABELS|none")
        add("--target", dest="quality_target", type=_target, metavar="'roc_auc >= 0.92'|none")
        add("--follow", dest="follow_every", type=_interval, metavar="HOURS|none")
        add("--publish-scores", dest="publishes_scores", action=BooleanOptionalAction)
        add(
            "--scorer",
            dest="scorer_id",
            type=_number,
            metavar="ID|none",
            help="scores newcomers' edits",
        )

    def handle(self, *, id: int, **options: Any) -> None:
        campaign = find_campaign(id)
        changes = {name: options[name] for name in OPTIONS if name in options}
        if changes.get("scorer_id"):
            from labeling.newcomers.roster import check_scorer

            check_scorer(campaign, find_campaign(changes["scorer_id"]))
        configure(campaign, **changes)


def _number(text: str) -> int | None:
    return None if text == "none" else arguments.positive(text)


def _target(text: str) -> str:
    return "" if text == "none" else text


def _interval(text: str) -> timedelta | None:
    return None if text == "none" else timedelta(hours=arguments.hours(text))
