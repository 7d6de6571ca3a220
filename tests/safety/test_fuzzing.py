"""Whatever a reader is given, only a result or a refusal comes out."""

import bz2
import gzip
import json
import lzma
from contextlib import contextmanager, suppress
from datetime import UTC

import lxml.html
import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.forms.questions import Questionnaire
from labeling.imports.answers import read_answer, read_target
from labeling.imports.dumps import import_dumps
from labeling.imports.lists import import_tasks
from labeling.judging.cards import displays
from labeling.kinds import markup, prose
from labeling.kinds.masking import Masker
from labeling.kinds.views import kind_of_view
from labeling.models import Task
from labeling.sources.dumps import read_revisions, read_site
from labeling.sources.files import Row, read_edits, read_feature_table
from labeling.sources.files.rows import Origin
from labeling.sources.messages import added_text, on_page
from labeling.sources.sampling import PoolRules
from labeling.sources.signatures import Signatures
from labeling.talk.lexicons import import_lexicon
from labeling.wikilabels.form_writing import as_wikilabels
from labeling.wikilabels.forms import read_form
from learner.diff import Diff, Op
from learner.documents import Document
from learner.messages import signatures, wikitext
from learner.pages import PageFeatures
from tests.builders import dump, eventful_history, listed, page
from tests.forms import EVERY_TYPE, EXAMPLE
from tests.safety.mutations import damaged_bytes, damaged_text, damaged_value, fuzzed, texts, values
from tests.safety.packing import seven_zip, workbook_parts, zipped
from tests.talk import WARNING, WELCOME, signed
from tests.wikilabels import old_campaigns as old

DUMP = dump(page(eventful_history(2))).replace("<text>", '<sha1>abc</sha1><text bytes="7">')
EDIT = listed(eventful_history(2))[1] | {"size": 7, "namespace": 0, "user_registration": 1e9}
LINKS = ["https://de.wikipedia.org/w/index.php?diff=prev&oldid=12", "[[Special:Diff/11/12]]"]
TABLES = [
    f'Title\nrev_id,size,timestamp,comment\n1,"1,234",2020-01-01,"a\nb"\n{LINKS[0]},,,\n',
    "sep=;\nid;x;spam\n1;1,5;yes\n2;2;no\n",
    "1\t2\n3\t4\n",
]
JSON = [json.dumps([EDIT, 7]), '{"rev_id": 1}\n' * 2, '{"headers": ["rev_id"], "rows": [[1]]}']
PARTS = workbook_parts(["rev_id", "comment", "size"], [1, "a", 1.5], [2, "=1+1", True])
PACKED = [
    *(pack(TABLES[0].encode()) for pack in (bz2.compress, lzma.compress, seven_zip)),
    gzip.compress(TABLES[0].encode(), mtime=0),
    zipped(PARTS),
]
TIMES = ["2024-03-25T14:30:00+01:00", "14:30, 25 March 2024 (UTC)", "25.03.2024 2:30 pm", "45000.5"]
HTML = '<h2 id="a">A</h2><p><a href="./User:Ada">Ada</a> <img alt="b" src="c"><b hidden>d</b>&amp;'
TALK = "\n".join(
    signed(f"{text} {{{{ping|Bo}}}} <b>&amp;</b> [[User:Ada|a b c d]] [http://a b]", "Ada", 1)
    for text in (WELCOME, WARNING)
)
ROWS = {
    "DiffToPrevious": EDIT,
    "MultiDiffToPrevious": {"rev_ids": [1, 2], "note": "a"},
    "Newcomer": {"id": "a", "user_id": 7, "user": "Ada", "scores": [0.5], "rev_ids": "1;2"},
    "Message": {"id": "a", "text": TALK, "receiver": "Nia", "receiver_edits": 1, "timestamp": 1e9},
    "RenderedHTML": {"id": "a", "rev_id": 1, "html": HTML},
    "UnsourcedStatement": {"revision": 1, "lang": "en"}
    | dict.fromkeys(["section_index", "paragraph_index", "sentence_index"], 0),
    "View": {"id": "a", "user": {"name": "Ada"}, "counts": [1, 2.5]},
}
OLD_FORM = json.loads(json.dumps(as_wikilabels("spam", EVERY_TYPE)))
DOCUMENT = old.document(old.task(1, {"rev_id": 1}, old.label(7, {"damaging": True})))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def read(path):
    with suppress(Refusal):
        assert all(edit.rev_id > 0 for edit in read_edits(path))
    with suppress(Refusal):
        read_feature_table(path, label="spam")


@fuzzed
@given(damaged_text(DUMP))
def test_dumps(db, write, xml):
    path = write(xml, "dump")
    with undone(), suppress(Refusal):
        read_site(path)
        assert all(abs(revision.id) < 2**63 for revision in read_revisions(path))
        import_dumps(create_campaign(wiki="testwiki", name="Terns"), [path], PoolRules())


@fuzzed
@given(damaged_text(*TABLES, *JSON, *LINKS) | damaged_bytes(*PACKED))
def test_tables_json_links_and_archives(write, content):
    read(write(content, "rows"))


@fuzzed
@given(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml"]), st.data())
def test_workbooks(write, part, data):
    read(write(zipped(PARTS | {part: data.draw(damaged_text(PARTS[part]))}), "rows"))


@fuzzed
@given(damaged_text(*TIMES) | values)
def test_times(value):
    with suppress(Refusal):
        moment = Row(Origin("rows"), 1, {"at": value}).time("at")
        assert moment is None or moment.tzinfo == UTC


@fuzzed
@given(damaged_text('["prose", "links"]', "prose; links", "small") | values, st.booleans())
def test_answers(cell, is_table):
    row = Row(Origin("rows", is_table), 1, {"cell": cell})
    for question in EVERY_TYPE.questions:
        with suppress(Refusal):
            answer = read_answer(row, "cell", question)
            assert answer is None or question.allows(answer)
    with suppress(Refusal):
        assert read_target(row, "cell.prose") in (True, False, None)


@pytest.mark.parametrize("view", ROWS)
@fuzzed
@given(st.data())
def test_rows_of_every_kind(db, write, view, data):
    path = write(json.dumps(data.draw(damaged_value(ROWS[view]))), "rows")
    with undone(), suppress(Refusal):
        campaign = create_campaign(wiki="testwiki", name="A", view=view, kind=kind_of_view(view))
        import_tasks(campaign, [path])
        ready = list(campaign.tasks.exclude(state=Task.State.WAITING).values_list("pk", flat=True))
        assert set(displays(campaign, ready, in_full=True)) == set(ready)


@fuzzed
@given(damaged_text(EXAMPLE, json.dumps(OLD_FORM)) | damaged_value(OLD_FORM).map(json.dumps))
def test_forms_in_both_formats(text):
    try:
        form = read_form(text.encode()).questionnaire
    except Refusal:
        return
    assert Questionnaire.from_yaml(form.to_yaml().encode()) == form


@fuzzed
@given(damaged_value(DOCUMENT).map(json.dumps) | damaged_text(json.dumps(DOCUMENT)))
def test_wiki_labels_documents(db, write, text):
    with undone(), suppress(CommandError):
        campaign, _, _ = old.run(write(text, "document"))
        assert campaign.tasks.count() <= 1


@fuzzed
@given(damaged_text(HTML))
def test_html(html):
    cleaned = markup.render(html, Masker({}, author="Ada", mentioned=[]))
    tree = lxml.html.fragment_fromstring(cleaned, create_parent=True)
    assert not tree.xpath("//script | //img | //@src | //@href[not(starts-with(., '#'))]")
    PageFeatures().read(Document("", cleaned))


@fuzzed
@given(damaged_text(TALK), texts)
def test_messages_and_signatures(text, name):
    assert all(each.text in text for each in on_page(text, name, Signatures({"2": "Benutzer"})))
    assert all(block.runs for block in prose.blocks(text, {"2": "Benutzer"}, [name]))
    assert all(wikitext.names(text))
    wikitext.wording(signatures.unsigned(text))
    added_text(TALK, text)
    assert all(hunk.without(Op.REMOVED) in text for hunk in Diff.between(TALK, text).hunks)


@fuzzed
@given(damaged_text("# A comment\na\t1\t0.5\t0.25\tfine#1 good#2\tA gloss\n"))
def test_sentiwordnet(db, write, text):
    with undone(), suppress(Refusal):
        assert import_lexicon(create_campaign(wiki="w", name="A").wiki, write(text, "words")) > 0
