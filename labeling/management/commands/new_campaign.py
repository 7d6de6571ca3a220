"""Create a campaign, and print it as one line of JSON."""

import json
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.campaigns.setup import create_campaign
from labeling.forms.built_in import DEFAULT_FORM
from labeling.forms.files import load_form
from labeling.kinds.views import KIND_OF_VIEW
from labeling.management import arguments
from labeling.management.compatibility import AcceptsConfig
from labeling.wikilabels.listing import describe
from learner.choices import DEFAULT_STRATEGY, MODELS

OPTIONS = (
    "view",
    "labels_per_task",
    "tasks_per_assignment",
    "info_url",
    "strategy",
    "model",
    "families",
)


class Command(AcceptsConfig):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("wiki", help="the wiki's database name, such as enwiki")
        parser.add_argument("name")
        parser.add_argument(
            "form", nargs="?", default=DEFAULT_FORM, help="a built-in form or a YAML file"
        )
        parser.add_argument("view", nargs="?", help=f"one of {', '.join(KIND_OF_VIEW)}")
        parser.add_argument("labels_per_task", nargs="?", type=arguments.positive)
        parser.add_argument("tasks_per_assignment", nargs="?", type=arguments.positive)
        parser.add_argument("--info-url", help="a page about the campaign")
        parser.add_argument("--strategy", help=f"how the pool is ranked ({DEFAULT_STRATEGY})")
        parser.add_argument("--model", choices=MODELS)
        parser.add_argument("--families", type=arguments.families, help="of features, as a,b")
        parser.add_argument("--force", action="store_true", help="allow a name already in use")

    def handle(self, *, wiki: str, name: str, form: str, force: bool, **options: Any) -> None:
        form_name, read = load_form(form)
        campaign = create_campaign(
            wiki=wiki,
            name=name,
            form_name=form_name,
            questionnaire=read.questionnaire,
            allow_duplicate=force,
            **{option: options[option] for option in OPTIONS if options[option] is not None},
        )
        for note in read.notes:
            self.say(note)
        if campaign.view not in KIND_OF_VIEW:
            self.say(_("The view “%s” is unknown, so tasks are shown as raw data.") % campaign.view)
        row = describe(campaign, with_stats=False)
        self.stdout.write(json.dumps(row | {key: getattr(campaign, key) for key in OPTIONS}))
