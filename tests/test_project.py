import re
from inspect import signature
from io import StringIO

import pytest
from django.apps import apps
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


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_between_documents_leads_somewhere():
    links = [
        (link, page)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))
    ]
    assert links
    assert [each for each in links if not leads_somewhere(*each)] == []


def test_the_architecture_names_every_table():
    text = (ROOT / "docs/architecture.md").read_text()
    tables = {model.__name__ for model in apps.get_app_config("labeling").get_models()}
    assert {name for name in tables if f"`{name}`" not in text} == set()
