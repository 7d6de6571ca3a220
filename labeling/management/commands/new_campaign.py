"""Create a campaign, and print it as one line of JSON."""

import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.built_in_forms import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.campaigns import create_campaign
from labeling.errors import Refusal
from labeling.management import arguments
from labeling.management.base import WinnowCommand
from labeling.questions import MAX_FORM_BYTES, Questionnaire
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


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("wiki", help="the wiki's database name, such as enwiki")
        parser.add_argument("name")
        parser.add_argument(
            "form", nargs="?", default=DEFAULT_FORM, help="a built-in form or a YAML file"
        )
        parser.add_argument("view", nargs="?", choices=["DiffToPrevious"])
        parser.add_argument("labels_per_task", nargs="?", type=arguments.positive)
        parser.add_argument("tasks_per_assignment", nargs="?", type=arguments.positive)
        parser.add_argument("--info-url", help="a page about the campaign")
        parser.add_argument("--strategy", help=f"how the pool is ranked ({DEFAULT_STRATEGY})")
        parser.add_argument("--model", choices=MODELS)
        parser.add_argument("--families", type=arguments.families, help="of features, as a,b")
        parser.add_argument("--force", action="store_true", help="allow a name already in use")

    def handle(self, *, wiki: str, name: str, form: str, force: bool, **options: Any) -> None:
        campaign = create_campaign(
            wiki=wiki,
            name=name,
            form_name=Path(form).stem,
            questionnaire=BUILT_IN_FORMS.get(form) or _read_form(Path(form)),
            allow_duplicate=force,
            **{option: options[option] for option in OPTIONS if options[option] is not None},
        )
        row = {"id": campaign.pk, "wiki": wiki, "name": name, "form": campaign.form.name}
        self.stdout.write(json.dumps(row | {key: getattr(campaign, key) for key in OPTIONS}))


def _read_form(path: Path) -> Questionnaire:
    if not path.exists():
        raise Refusal(
            _("“%(form)s” is neither a file nor a built-in form (%(built_in)s).")
            % {"form": path, "built_in": ", ".join(BUILT_IN_FORMS)}
        )
    with path.open("rb") as file:
        return Questionnaire.from_yaml(file.read(MAX_FORM_BYTES + 1))
