"""The ten forms that Wiki Labels deployed, and their built-in namesakes."""

import json

import pytest
import yaml
from django.utils import translation

from labeling.forms.built_in import DEFAULT_FORM, built_in_form, built_in_names
from labeling.forms.files import load_form
from labeling.wikilabels.form_writing import as_wikilabels
from labeling.wikilabels.forms import read_form

NAMES = [name for name in built_in_names() if name not in {"newcomer", "message_tone"}]


@pytest.fixture
def folder(corpus):
    return corpus / "wikilabels/forms"


@pytest.fixture
def deployed(folder):
    return lambda name: load_form(str(folder / f"{name}.yaml"))[1]


def stored(questionnaire):
    """As JSON, in which 1 is not true."""
    return json.dumps(
        [(q.name, q.type, [option.value for option in q.options]) for q in questionnaire.questions]
    )


def named_widgets(nodes):
    for node in nodes:
        if "name" in node:
            yield node
        else:
            yield from named_widgets(node.get("items") or filter(None, [node.get("fieldWidget")]))


def test_every_deployed_form_is_built_in(folder):
    assert sorted(NAMES) == sorted(path.stem for path in folder.glob("*.yaml"))
    assert len(NAMES) == 10


@pytest.mark.parametrize("name", sorted({*NAMES} - {"draft_notability"}))
def test_each_value_of_each_widget_is_stored_unchanged(name, folder, deployed):
    form = deployed(name)
    widgets = list(named_widgets(yaml.safe_load((folder / f"{name}.yaml").read_text())["fields"]))
    assert form.questionnaire.names == [widget["name"] for widget in widgets]
    for widget in widgets:
        given = [option["data"] for option in widget.get("items", widget.get("options", []))]
        given += [[meaning["value"]] for meaning in widget.get("meanings", [])]
        for value in given or (["Why"] if widget["class"] == "TextInputWidget" else [True, False]):
            assert repr(form.translate({widget["name"]: value})[widget["name"]]) == repr(value)


@pytest.mark.parametrize("name", sorted({*NAMES} - {DEFAULT_FORM}))
def test_a_built_in_form_stores_what_its_namesake_does_in_other_words(name, deployed):
    ours, theirs = load_form(name)[1], deployed(name)
    assert stored(ours.questionnaire) == stored(theirs.questionnaire)
    assert ours.repairs == theirs.repairs
    shared = {*ours.questionnaire.wording()} & {*theirs.questionnaire.wording()}
    assert [text for text in shared if " " in text] == []


@pytest.mark.parametrize("name", NAMES)
def test_every_control_has_a_key_and_words(name, deployed):
    for form in (deployed(name).questionnaire, built_in_form(name)):
        for question in form.questions:
            assert question.keys or all(each.key for each in question.options or [question])
        assert not [text for text in form.wording() if "<" in text]


@pytest.mark.parametrize("name", NAMES)
def test_a_form_written_for_wiki_labels_reads_back(name, deployed):
    for form in (deployed(name).questionnaire, built_in_form(name)):
        back = read_form(json.dumps({"form": as_wikilabels(name, form)}).encode())
        assert (stored(back.questionnaire), back.notes) == (stored(form), [])
        assert [*back.questionnaire.wording()] == [*form.wording()]


def test_the_damaging_form_gains_hints_and_shortcuts_and_keeps_its_languages(deployed):
    form = deployed(DEFAULT_FORM).questionnaire
    assert [(q.name, q.tie, q.revert_suggests) for q in form.questions] == [
        ("damaging", False, True),
        ("goodfaith", True, False),
        ("unsure", None, None),
    ]
    assert [shortcut.key for shortcut in form.shortcuts] == ["1", "2", "3"]
    assert form.shortcuts[2].answers == {"damaging": True, "goodfaith": False, "unsure": False}
    assert sorted(form.translations) == ["ar", "de", "fi"]
    with translation.override("de"):
        assert form.localised().questions[0].help != form.questions[0].help


def test_a_real_reply_of_the_forms_route_is_read(corpus, deployed):
    form = read_form((corpus / "wikilabels/responses/form.json").read_bytes())
    assert stored(form.questionnaire) == stored(deployed(DEFAULT_FORM).questionnaire)
    assert form.notes == []


def test_draft_notabilitys_defects_are_reported_and_its_labels_put_right(deployed):
    form = deployed("draft_notability")
    for note, name in zip(form.notes, ("choose-guideline", "is-notable", "notes"), strict=True):
        assert f"“{name}”" in note
    for old, meant in ((True, ["person", "", False]), (False, [None, "", True])):
        assert [*form.translate({"choose-guideline": old, "is-notable": old}).values()] == meant
    made_here = {"choose-guideline": "film", "notes": "", "is-notable": True}
    assert form.translate(made_here) == made_here
