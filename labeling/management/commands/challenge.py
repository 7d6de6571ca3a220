"""Compare another model, feature set or label source with the one in use, and change over."""

import json
from argparse import SUPPRESS, ArgumentTypeError
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.management import arguments
from labeling.management.base import WinnowCommand, find_campaign
from labeling.models import LabelSource, Recipe
from labeling.quality import challengers
from learner.choices import MODELS


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        add = parser.add_argument_group("the challenger", argument_default=SUPPRESS).add_argument
        add("--model", choices=MODELS)
        add("--families", type=arguments.families, help="of features, as a,b")
        add("--train-on", dest="extra_sources", type=_sources, metavar="proxy,automatic|none")
        parser.add_argument("--promote", action="store_true", help="unless it is worse")
        parser.add_argument("--force", action="store_true", help="promote it whatever the result")
        parser.add_argument("--roll-back", action="store_true", help="undo the last promotion")

    def handle(
        self, *, id: int, promote: bool, force: bool, roll_back: bool, **options: Any
    ) -> None:
        from labeling.quality.contests import run_contest

        campaign = find_campaign(id)
        if roll_back:
            challengers.roll_back(campaign)
        else:
            recipe = Recipe.of(campaign.recipe._asdict() | options)
            challenger = challengers.challenge(campaign, recipe, in_background=False)
            run_contest(challenger.pk)
            challenger.refresh_from_db()
            if challenger.error or not challenger.ended_at:
                raise Refusal(challenger.summary)
            self.stdout.write(
                json.dumps({"verdict": challenger.verdict, "results": challenger.results})
            )
            if promote or force:
                challengers.promote(challenger, despite_result=force)
            self.say(challenger.summary)
        if roll_back or promote or force:
            campaign = find_campaign(id)
            self.train(campaign)
            self.say(_("In use: %s.") % campaign.recipe.name)


def _sources(text: str) -> list[str]:
    names = [] if text == "none" else arguments.names(text)
    if not set(names) <= {LabelSource.PROXY, LabelSource.AUTOMATIC}:
        raise ArgumentTypeError("choose from proxy, automatic and none")
    return names
