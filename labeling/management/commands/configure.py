"""Change how a campaign learns, or whether it follows its wiki."""

from argparse import SUPPRESS, ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.core.management import CommandParser

from labeling.campaigns import configure
from labeling.management import arguments
from labeling.management.base import WinnowCommand, find_campaign
from labeling.models import LabelSource
from learner.choices import MODELS

OPTIONS = ("strategy", "model", "families", "extra_sources", "follow_every")


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        add = parser.add_argument_group("settings", argument_default=SUPPRESS).add_argument
        add("--strategy")
        add("--model", choices=MODELS)
        add("--families", type=arguments.families, help="of features, as a,b")
        add("--train-on", dest="extra_sources", type=_sources, metavar="proxy,automatic|none")
        add("--follow", dest="follow_every", type=_interval, metavar="HOURS|never")

    def handle(self, *, id: int, **options: Any) -> None:
        configure(find_campaign(id), **{name: options[name] for name in OPTIONS if name in options})


def _sources(text: str) -> list[str]:
    names = [] if text == "none" else arguments.names(text)
    if not set(names) <= {LabelSource.PROXY, LabelSource.AUTOMATIC}:
        raise ArgumentTypeError("choose from proxy, automatic and none")
    return names


def _interval(text: str) -> timedelta | None:
    return None if text == "never" else timedelta(hours=arguments.hours(text))
