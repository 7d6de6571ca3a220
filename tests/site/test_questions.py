import msgspec
import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.forms.questions import Option, Question, Questionnaire
from labeling.forms.validity import RESERVED_KEYS
from tests.forms import BLANK, EVERY_TYPE, EXAMPLE, FULL, form_of, options

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
CHAIN = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(300))


def test_answers_are_completed_and_put_in_the_forms_order():
    assert EVERY_TYPE.complete({}) == BLANK
    assert EVERY_TYPE.complete(FULL | {"touches": ["links", "prose"]}) == FULL
    assert EVERY_TYPE.complete({"touches": []})["touches"] == []


@pytest.mark.parametrize(
    "answers",
    [
        *({"spam": wrong} for wrong in (1, "yes", [True])),
        *({"extent": wrong} for wrong in ("Small", "", ["small"], {"small": 1})),
        *({"touches": wrong} for wrong in ("links", ["links", "links"], [None], [["links"]])),
        *({"notes": wrong} for wrong in (3, "a\0", "\ud800", "n" * 10_001)),
        {"example": "on"},
        {"other": True},
    ],
)
def test_a_wrong_answer_is_refused_by_name(answers):
    with pytest.raises(Refusal, match=next(iter(answers))):
        EVERY_TYPE.complete(answers)


def test_values_keep_their_type():
    form = form_of("type: choice, " + options(1, "false", "none", "no", "010", "1.10", "'2'"))
    values = [option.value for option in form.questions[0].options]
    assert repr(values) == "[1, False, 'none', 'no', '010', '1.10', '2']"
    assert repr([form.complete({"q": value})["q"] for value in values]) == repr(values)
    for lookalike in (True, 0, 1.0, "1", 2):
        with pytest.raises(Refusal):
            form.complete({"q": lookalike})


@pytest.mark.parametrize(
    ("question", "missing", "given"),
    [
        ("type: yes_no", None, False),
        (f"type: choice, {options(0, 1)}", None, 0),
        (f"type: multiple, {options(0, 1)}", [], [0]),
        ("type: text", " ", "Hm"),
    ],
)
def test_a_required_question(question, missing, given):
    form = form_of(f"{question}, required: yes")
    assert form.complete({"q": given}) == {"q": given}
    assert form.complete({"q": missing}, partial=True) == {"q": missing}
    with pytest.raises(Refusal, match="needs an answer"):
        form.complete({"q": missing})


def test_yes_and_no_are_words_except_where_a_truth_is_wanted():
    form = Questionnaire.from_yaml(b"""
        questions:
          - {name: on, label: No, tie: no, keys: 123}
          - {name: c, label: 2020-01-01, type: choice, tie: no, options: [{value: no, label: Off}]}
        shortcuts: [{label: Yes, answers: {on: yes, c: no}}]
        translations: {no: {No: Nei}}
    """)
    first, second = form.questions
    assert (first.name, first.label, first.tie, first.keys) == ("on", "No", False, "123")
    assert (second.label, second.tie, second.options[0].label) == ("2020-01-01", "no", "Off")
    assert form.shortcuts[0].answers == {"on": True, "c": "no"}
    assert form.translations == {"no": {"No": "Nei"}}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("help: Does", "hlep: Does", "unknown field `hlep`"),
        ("help: Does", "label: Does", "repeated"),
        ("help: Does", "help: !!python/name:os.getpid Does", "tag"),
        ("help: Does the edit advertise something?", r'help: "\0"', "cannot be stored"),
        ("keys: ynu", "keys: yn", "keys: Expected"),
        ("keys: ynu", "keys: yns", "“s” is taken"),
        ("keys: ynu", "options: [{value: a, label: A}]", "takes no “options”"),
        ("keys: ynu", "keys: ynu: 1", "not allowed"),
        ("tie: false", "tie: 0", "0 is not an answer to “spam”"),
        ("name: extent", "name: rev_id", "“rev_id” is taken"),
        ("name: extent", "name: spam", "“spam” is taken"),
        ("type: choice", "type: radio", "radio"),
        ("type: checkbox, key: e", "type: choice", "needs options"),
        ("value: medium", "value: small", "“small” is taken"),
        ("key: l", "key: 1", "“1” is taken"),
        ("extent: small,", "extent: tiny,", "'tiny' is not an answer to “extent”"),
        ("extent: small, ", "", "each question"),
        ("  de:", "  in German:", "language code"),
    ],
)
def test_a_flaw_is_refused_with_its_line(right, wrong, message):
    line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
    with pytest.raises(Refusal, match=f"line {line}: .*{message}"):
        Questionnaire.from_yaml(EXAMPLE.replace(right, wrong).encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "missing required field `questions`"),
        (b"questions: []", "length >= 1"),
        (b"just words", "Expected `object`"),
        (b"questions: [{type: [], name: []}, 3]\nshortcuts: [{answers: {a: b}}]", "Expected"),
        (b"\xff\x00\x01", "not a valid form"),
        (b"a: *nothing", "alias"),
        (b"a: &a [*a]", "too much"),
        (b"[" * 90_000, "nest"),
        (BOMB.encode(), "too much"),
        (CHAIN.encode(), "too much"),
        (b"#" * 100_001, "at most 100000 bytes"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_form_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        Questionnaire.from_yaml(text)


def test_questions_may_share_their_options():
    form = Questionnaire.from_yaml(b"""
        questions:
          - &first {name: a, label: A, type: choice, options: [{value: 1, label: One}]}
          - {<<: *first, name: b}
    """)
    assert [(target.name, target.label) for target in form.targets] == [
        ("a.1", "A: One"),
        ("b.1", "A: One"),
    ]


def test_every_free_key_can_be_used():
    keys = sorted(set("abcdefghijklmnopqrstuvwxyz0123456789") - RESERVED_KEYS)
    listed = ", ".join(f"{{value: {key}, label: {key}, key: {key}}}" for key in keys)
    assert len(form_of(f"type: multiple, options: [{listed}]").targets) == 33


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1) | st.sampled_from(
    ["yes", "null", "1", "true", "1:30", "<<", "=", " a\n b \n", "\x85"]
)


@given(TEXT, TEXT | st.booleans() | st.integers(-(10**17), 10**17))
def test_a_form_reads_back_from_its_yaml(text, value):
    question = Question("q", text, "choice", tie=value, options=[Option(value, text)])
    form = Questionnaire([question], guide=text, translations={"no": {text: text}})
    again = Questionnaire.from_yaml(form.to_yaml().encode())
    assert msgspec.json.encode(again) == msgspec.json.encode(form)


def test_yaml_leaves_out_defaults():
    assert (
        form_of("tie: false").to_yaml() == "questions:\n  - name: q\n    label: Q\n    tie: false\n"
    )
    for form in (EVERY_TYPE, *BUILT_IN_FORMS.values()):
        assert Questionnaire.from_yaml(form.to_yaml().encode()) == form


def test_a_form_speaks_the_readers_language():
    labels = ["Colour", "Bus", "Damaging?", "Status"]
    form = Questionnaire(
        [Question(f"q{n}", label) for n, label in enumerate(labels)],
        translations={"de": {"Colour": "Farbe", "Bus": "Autobus"}, "de_CH": {"Bus": "Postauto"}},
    )
    with translation.override("de-ch"):
        built_in = BUILT_IN_FORMS[DEFAULT_FORM].localised().questions[0].label
        said = [question.label for question in form.localised().questions]
    assert said == ["Farbe", "Postauto", built_in, "Status"]
    assert built_in != "Damaging?"
    assert [question.label for question in form.localised().questions] == labels


def test_answers_in_words():
    def words(answers):
        return [said for _label, said in EVERY_TYPE.describe(answers)]

    assert words(FULL) == ["Yes", "A few words", "Prose, Links", "Yes", "Hm"]
    assert words({"touches": []}) == ["Unsure", "Unsure", "None of these", "No", ""]


def test_practice_compares_only_what_the_reviewers_judged():
    known = FULL | {"spam": None, "touches": ["links", "prose"], "example": False, "notes": ""}
    assert EVERY_TYPE.agrees(FULL, known)
    assert not EVERY_TYPE.agrees(FULL | {"touches": ["links"]}, known)
