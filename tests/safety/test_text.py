"""What people and wikis write stays text, and files run and fetch nothing."""

import csv
import io
import json
from dataclasses import replace

import lxml.html
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.forms.questions import Questionnaire
from labeling.imports.lists import import_tasks
from labeling.judging import reviews
from labeling.kinds.views import kind_of_view
from labeling.learning.rounds import run_round_now
from labeling.models import Role
from labeling.sources.dumps import read_revisions
from labeling.sources.files import read_rows
from labeling.talk.lexicons import set_patterns
from labeling.wikilabels.forms import read_form
from tests.builders import Rev, dump, eventful_history, listed, page
from tests.safety.packing import seven_zip, workbook_parts, workbook_with, zipped
from tests.volunteers import work
from tests.web.routes import patterns

MARKUP = "=1+1\"'></textarea></title><odd odd=1>![odd](//a)"
FORM = Questionnaire.from_yaml(
    json.dumps(
        {
            "questions": [
                {"name": "damaging", "label": MARKUP, "help": f"a\n# {MARKUP}"},
                {"name": "note", "label": MARKUP, "type": "text"},
                {"name": "pick", "label": MARKUP, "type": "choice"}
                | {"options": [{"value": MARKUP, "label": MARKUP}, {"value": "b", "label": "B"}]},
            ]
        }
    ).encode()
)
EDITS = [
    row | {"page_title": MARKUP, "user": MARKUP, "comment": MARKUP, MARKUP: MARKUP}
    for row in listed(
        [replace(rev, text=rev.text + MARKUP * rev.id) for rev in eventful_history(9)]
    )
]
ROWS = {
    "DiffToPrevious": EDITS,
    "Newcomer": [{"id": MARKUP, "user": MARKUP, "scores": [0.1], "rev_ids": [2]}],
    "MultiDiffToPrevious": [{"rev_ids": [2, 3], "note": MARKUP}],
    "Message": [{"id": MARKUP, "text": MARKUP, "sender": MARKUP, "receiver": MARKUP}],
    "RenderedHTML": [{"id": MARKUP, "html": MARKUP}],
    "View": [{MARKUP: MARKUP}],
}


@pytest.fixture
def marked(db, write, join):
    """The admin of a campaign in which all that can be written is markup."""

    def start(view, name=MARKUP):
        options = {"view": view, "kind": kind_of_view(view), "questionnaire": FORM}
        campaign = create_campaign(wiki="testwiki", name=name, **options)
        import_tasks(campaign, [write(json.dumps(ROWS[view]), "<odd odd=1>.json")])
        return campaign

    def marked(view):
        start("DiffToPrevious", "Its edits")
        admin = join(start(view), MARKUP, Role.ADMIN)
        answers = {"damaging": True, "note": MARKUP, "pick": MARKUP}
        [task] = admin.campaign.tasks.filter(pk__in=work(admin, 1, lambda task: answers))
        reviews.decide_task(admin, task, answers, explanation=MARKUP, gold="practice")
        set_patterns(admin.campaign.wiki, {"welcome": [MARKUP]})
        run_round_now(admin.campaign)
        return admin, task

    return marked


@pytest.mark.parametrize("view", ROWS)
def test_markup_is_shown_as_text_on_every_page(marked, client_of, view):
    admin, task = marked(view)
    known = {
        "campaign_id": admin.campaign_id,
        "task_id": task.pk,
        "item_id": task.item_id,
        "step": 1,
    }
    client, showing = client_of(admin), set()
    for name, arguments in patterns():
        if set(arguments) <= known.keys():
            reply = client.get(reverse(name, kwargs={key: known[key] for key in arguments}))
            if "html" in reply.get("Content-Type", "") and reply.content:
                tree = lxml.html.fromstring(reply.content)
                assert not tree.xpath("//odd | //@odd"), name
                showing |= {name} if "![odd]" in tree.text_content() else set()
    assert showing >= {"home", "campaign", "revisit", "review", "people", "campaign-form"}
    assert showing >= {
        "Newcomer": {"mentors", "newcomer"},
        "Message": {"patterns"},
        "RenderedHTML": {"frame"},
    }.get(view, set())


def test_cards_and_csv_hold_no_markup_or_formula(marked, client_of):
    admin, _ = marked("DiffToPrevious")
    client = client_of(admin)
    card = client.get(reverse("download", args=[admin.campaign_id, "datasheet.md"])).text
    assert r"&lt;odd odd=1&gt;!\[odd\](//a)" in card
    assert not any(markup in card for markup in ("<odd", "![odd", "\n# "))
    query = dict.fromkeys(["csv", "text", "votes", "all"], 1)
    reply = client.get(reverse("export", args=[admin.campaign_id]), query)
    rows = csv.reader(io.StringIO(b"".join(reply.streaming_content).decode("utf-8-sig")))
    cells = [cell for row in rows for cell in row]
    assert f"'{MARKUP}" in cells
    assert [cell for cell in cells if cell.startswith("=")] == []
    assert reply["Content-Disposition"].endswith(f'"testwiki-campaign-{admin.campaign_id}.csv"')


def test_a_refusal_spells_out_what_a_terminal_would_obey(campaign, write):
    with pytest.raises(CommandError, match=r"2 columns are named \\x1b\[2J"):
        call_command("import_tasks", campaign.pk, write("rev_id,\x1b[2J,\x1b[2J\n1,2,3"))


@pytest.mark.parametrize("key", ["questions", "fields"])
def test_yaml_tags_run_nothing(tmp_path, key):
    with pytest.raises(Refusal, match="is not allowed"):
        read_form(f"{key}: !!python/object/apply:os.mkdir [{tmp_path / 'ran'}]".encode())
    assert list(tmp_path.iterdir()) == []


def test_xml_fetches_nothing(write, stand_in):
    asked = []
    url = stand_in(asked.append)
    doctype = f'<!DOCTYPE a SYSTEM "{url}" [<!ENTITY % p SYSTEM "{url}"> %p;]>'
    with pytest.raises(Refusal, match="not a MediaWiki"):
        list(read_revisions(write(doctype + dump(page([Rev(1, "a")])))))
    for part, root in [("sheet1", "<worksheet "), ("xl/workbook.xml", "<workbook ")]:
        try:
            rows = [
                row.values for row in read_rows(write(workbook_with(part, root, doctype + root)))
            ]
        except Refusal:
            continue
        assert rows == [{"rev_id": 1}]
    assert asked == []


def test_a_workbooks_formulas_are_not_worked_out(write):
    book = zipped(workbook_parts(["rev_id", "comment"], [1, "=1+1"]))
    assert [row.values for row in read_rows(write(book))] == [{"rev_id": 1, "comment": ""}]


def test_an_archive_writes_no_file(write, tmp_path, monkeypatch):
    path = write(seven_zip(b"7\n", "folder/rows"))
    monkeypatch.chdir(tmp_path)
    assert [row.values for row in read_rows(path)] == [{"rev_id": "7"}]
    assert list(tmp_path.iterdir()) == [path]
