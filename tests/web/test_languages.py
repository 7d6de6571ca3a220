import gettext
import re
import shutil
import subprocess
from io import BytesIO

import pytest
from django.conf import settings
from django.core.management import call_command
from django.urls import reverse
from lxml import html

from labeling.models import Label, Task
from tests.requirements import ROOT, require

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[sdf]|\{\w+\}|</?\w+[^>]*>")
NUMERIC = "//@data-task | //progress/@value | //progress/@max | //input[@name='volunteer']/@value"


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES if code != "en"])
def language(request):
    return request.param


@pytest.fixture
def po(language):
    return ROOT / "labeling/locale" / language / "LC_MESSAGES/django.po"


@pytest.fixture
def member(make_campaign, join):
    """A volunteer whose tasks have ids long enough to show a thousands separator."""
    campaign = make_campaign(3)
    for task in Task.objects.all():
        Task.objects.filter(pk=task.pk).update(id=task.pk + 1_234_000)
        for relation in Task._meta.related_objects:
            name = relation.field.attname
            rows = relation.related_model.objects.filter(**{name: task.pk})
            rows.update(**{name: task.pk + 1_234_000})
    return join(campaign)


def run(tool, *arguments):
    path = require(shutil.which(tool), "GNU gettext is not on the PATH")
    done = subprocess.run([path, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def messages(compiled):
    return gettext.GNUTranslations(BytesIO(compiled))._catalog


@pytest.mark.parametrize("which", ["--untranslated", "--only-fuzzy", "--only-obsolete"])
def test_every_entry_is_finished(po, which):
    assert run("msgattrib", which, po).decode() == ""


def test_every_string_of_the_source_is_in_every_catalogue(tmp_path, monkeypatch, settings):
    require(shutil.which("xgettext"), "GNU gettext is not on the PATH")
    # Extraction writes beside the files that it reads, so it gets a copy.
    left_out = shutil.ignore_patterns("__pycache__", "locale", "management")
    for folder in ["labeling", "learner", "templates"]:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=left_out)
    (tmp_path / "locale").mkdir()
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = []
    call_command("makemessages", locale=["en"], keep_pot=True, verbosity=0)

    extracted = tmp_path / "locale/django.pot"
    assert 'msgid "Keys and definitions"' in extracted.read_text("utf-8")
    for po in ROOT.glob("labeling/locale/*/LC_MESSAGES/django.po"):
        run("msgcmp", po, extracted)


def test_placeholders_and_markup_match(po):
    for source, text in messages(run("msgfmt", "--check-format", "-o", "-", po)).items():
        if isinstance(source, tuple):
            # A plural form may spell its number out. msgfmt has checked the rest.
            assert text, source
        elif source:
            assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(source)), source


def test_the_compiled_catalogue_is_current(po):
    committed = messages(po.with_suffix(".mo").read_bytes())
    assert committed == messages(run("msgfmt", "-o", "-", po)), "Run make messages."


def test_the_header_says_who_translated(po):
    assert re.search(r"(?i)machine.translat", po.read_text("utf-8").partition("msgid")[0])


def test_the_labeling_page_is_translated_and_still_works(language, po, member, client_of):
    campaign = member.campaign
    client = client_of(member, headers={"Accept-Language": language})
    page = html.fromstring(client.get(reverse("label", args=[campaign.pk])).text)
    assert (page.get("lang"), page.get("dir")) == (language, "rtl" if language == "ar" else "ltr")
    catalogue = messages(po.with_suffix(".mo").read_bytes())
    for source in ["Keys and definitions", "Vandalism"]:
        assert catalogue[source] in page.text_content()
    assert all(re.fullmatch(r"[0-9]+", value) for value in page.xpath(NUMERIC))

    task = page.xpath("//@data-task")[0]
    answer = {"task": task, "volunteer": member.user_id, "shortcut": 0}
    client.post(reverse("answer", args=[campaign.pk]), answer)
    assert Label.objects.get().task_id == int(task) > 1000
