from inspect import signature
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command

from labeling import jobs
from labeling.settings import env
from tests.requirements import ROOT


@pytest.mark.django_db
def test_migrations_match_the_models():
    said = StringIO()
    call_command("makemigrations", dry_run=True, stdout=said)
    assert "No changes detected" in said.getvalue()


def test_every_setting_and_command_is_documented():
    variables = {name.removesuffix("_FILE") for name in env.names}
    commands = {path.stem for path in ROOT.glob("labeling/management/commands/[a-z]*.py")}
    for names, page in [(variables, "settings.md"), (commands, "commands.md")]:
        text = (ROOT / "docs" / page).read_text()
        assert names
        assert {name for name in names if f"`{name}" not in text} == set()


def test_every_job_without_arguments_is_scheduled():
    periodic = {
        name
        for name, task in jobs.app.tasks.items()
        if task.__module__ == jobs.__name__ and not signature(task.run).parameters
    }
    assert {"sweep", "prune"} <= periodic <= settings.CELERY_BEAT_SCHEDULE.keys()
