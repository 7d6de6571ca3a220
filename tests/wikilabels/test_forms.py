"""Reading Wiki Labels' forms, on widgets made up here."""

import json

import pytest

from labeling.errors import Refusal
from labeling.forms.files import load_form
from labeling.forms.questions import MAX_TEXT_LENGTH, Questionnaire
from labeling.wikilabels.forms import MAX_REPLY_BYTES, read_form


def read(*widgets, **messages):
    return read_form(json.dumps({"fields": widgets}).encode(), messages)


def select(name, *options):
    items = [{"class": "ButtonOptionWidget", "data": data, "label": text} for data, text in options]
    return {"class": "ButtonSelectWidget", "name": name, "items": items}


def box(name, **more):
    return {"class": "CheckboxInputWidget", "name": name, **more}


def values(question):
    return [option.value for option in question.options]


def test_winnows_own_yaml_is_read_as_it_is():
    text = b"questions: [{name: spam, label: No, keys: 123}]"
    form = read_form(text)
    assert (form.questionnaire, form.notes) == (Questionnaire.from_yaml(text), [])


def test_a_select_keeps_types_and_a_dropdown_stores_text():
    options = [{"data": ""}, {"data": 2}, {"data": True}]
    form = read(
        select("size", (1, "Small"), (True, "Any"), ("big", "Big")),
        {"class": "DropdownInputWidget", "name": "menu", "options": options},
    )
    size, menu = form.questionnaire.questions
    assert (repr(values(size)), values(menu)) == ("[1, True, 'big']", ["2", "true"])
    assert form.translate({"size": True, "menu": ""})["size"] is True
    assert form.translate({"size": 1.0, "menu": 2}) == {"size": None, "menu": None}


def test_a_value_that_a_dropdown_lacks_is_unsure_and_not_its_first_option():
    options = [{"data": "tern"}, {"data": "gull"}]
    form = read({"class": "DropdownInputWidget", "name": "bird", "options": options})
    labels = [{"bird": "gull"}, {"bird": "wren"}, {}]
    assert [form.translate(data)["bird"] for data in labels] == ["gull", None, None]
    assert [form.unread(data, form.translate(data)) for data in labels] == [[], ["bird"], []]


def test_buttons_that_say_more_than_yes_name_the_question():
    widget = select("keep", (False, "Delete it"), (True, "Keep it"))
    form = read({"class": "FieldLayout", "label": "Outcome", "fieldWidget": widget})
    [question] = form.questionnaire.questions
    assert (question.type, question.label, form.notes) == ("yes_no", "Outcome: Keep it", [])


@pytest.mark.parametrize("labels", [("Yes", "No"), ("<q-yes-label>", "<q-no-label>")])
def test_inverted_yes_and_no_are_put_right(labels):
    form = read(select("fine", *zip((False, True), labels, strict=True)))
    assert "“fine” stored yes as false" in form.notes[0]
    assert [form.translate({"fine": old})["fine"] for old in (True, False, 2)] == [
        False,
        True,
        None,
    ]


def test_options_that_share_a_value_are_told_apart_and_the_others_keep_theirs():
    form = read(select("bird", ("sea", "Tern"), ("sea", "Gull"), ("land", "Wren")))
    assert values(form.questionnaire.questions[0]) == ["tern", "gull", "land"]
    assert "They now store tern, gull." in form.notes[0]
    assert [form.translate({"bird": old})["bird"] for old in ("sea", "land")] == [None, "land"]


@pytest.mark.parametrize("name", ["comment", "automated"])
def test_a_reserved_name_is_changed_and_old_answers_follow(name):
    form = read({"class": "TextInputWidget", "name": name})
    assert form.notes == [f"The name “{name}” cannot be used. It is now “answer_{name}”."]
    assert form.translate({name: "Odd"}) == {f"answer_{name}": "Odd"}


def test_an_unsupported_widget_and_a_missing_message_are_reported():
    form = read({"class": "SemanticOperationsSelector", "name": "ops"}, box("odd", label="<lost>"))
    assert [question.label for question in form.questionnaire.questions] == ["Odd"]
    assert "SemanticOperationsSelector ops" in form.notes[0]
    assert form.notes[1].endswith(": lost.")


@pytest.mark.parametrize(
    ("data", "answers"),
    [
        ({}, [None, False, ""]),
        ({"aims": ["b", "z", "a", "a"], "odd": True, "x": 1}, [["a", "b"], True, ""]),
        ({"aims": ["z", {}], "odd": "yes", "why": ["a"]}, [None, False, ""]),
        ({"aims": "a", "why": "a\0b"}, [["a"], False, "ab"]),
        ({"why": "a" * 20_000}, [None, False, "a" * MAX_TEXT_LENGTH]),
    ],
)
def test_any_label_becomes_valid_answers(data, answers):
    aims = {"class": "SemanticsSelector", "name": "aims", "meanings": [{"value": v} for v in "ab"]}
    form = read(aims, box("odd"), {"class": "TextInputWidget", "name": "why"})
    assert list(form.translate(data).values()) == answers
    assert form.questionnaire.complete(form.translate(data)) == form.translate(data)


def test_messages_become_translations_under_djangos_codes():
    words = {"en": "Odd", "sr-el": "Čudno", "zh-classical": "奇", "qqq": "A hint", "a b": "?"}
    form = read(box("odd", label="<m>"), **{code: {"m": text} for code, text in words.items()})
    assert form.questionnaire.translations == {"sr-latn": {"Odd": "Čudno"}, "lzh": {"Odd": "奇"}}


def test_a_form_with_no_english_speaks_the_language_that_it_has():
    form = read(box("odd", label="<m>"), nl={"m": "Vreemd"})
    assert (form.questionnaire.questions[0].label, form.notes) == ("Vreemd", [])


def test_a_rubric_becomes_a_plain_guide_in_each_language():
    html = '<script>x()</script><p>See <a href="https://a.example/">this</a></p><p>1 &lt; 2</p>'
    snippet = {"class": "LabelWidget", "label": {"class": "HtmlSnippet", "content": html}}
    grade = {"class": "LabelWidget", "label": "<best>"}
    form = read(
        {"class": "FieldLayout", "label": "A", "fieldWidget": grade},
        snippet,
        box("odd"),
        en={"best": "Best"},
        de={"best": "Am besten"},
    ).questionnaire
    rest = "\nSee this (https://a.example/)\n1 < 2"
    assert form.guide == f"A: Best{rest}"
    assert form.translations["de"] == {form.guide: f"A: Am besten{rest}"}


def test_a_form_with_more_options_than_keys_still_loads():
    [question] = read(select("n", *((n, str(n)) for n in range(40)))).questionnaire.questions
    assert len({option.key for option in question.options} - {""}) == 33


def doubling(line):
    return "a0: &a0 {k: 1}\n" + "".join(line.format(n=n + 1, m=n) for n in range(40)) + "fields: []"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fields: []", "asks nothing"),
        ("fields: 3", "Expected `array`"),
        ("fields: [3]", "Expected `object`"),
        ("name: x\nfields: [", "line"),
        ("fields: [{class: ButtonSelectWidget, name: a}]", "“a” needs options"),
        (json.dumps({"fields": [box("a"), box("a")]}), "“a” is taken"),
        (json.dumps({"fields": [box("a")] * 2001}), "at most 2000 widgets"),
        (doubling("a{n}: &a{n} {{<<: [*a{m}, *a{m}]}}\n"), "repeats too much"),
        ("fields: " + "[" * 90_000, "nest"),
        ("[" * 90_000, "not a valid form"),
        ("#" * 100_001, "at most 100000 bytes"),
        (" " * (MAX_REPLY_BYTES + 1), "at most 2000000 bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_form_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_form(text.encode())


def test_a_file_is_named_by_its_stem_and_finds_its_messages(write, tmp_path):
    path = write("name: x\nfields: [{class: CheckboxInputWidget, name: a, label: <m>}]", "t.yaml")
    (tmp_path / "i18n/t").mkdir(parents=True)
    write('\ufeff{"@metadata": [], "m": "Odd"}', "i18n/t/en.json")
    name, form = load_form(str(path))
    assert (name, form.questionnaire.questions[0].label) == ("t", "Odd")
    write("{", "i18n/t/de.json")
    with pytest.raises(Refusal, match=r"de\.json"):
        load_form(str(path))
