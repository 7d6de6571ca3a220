import pytest

from labeling.built_in_forms import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.errors import Refusal
from labeling.models import Label
from labeling.questions import Questionnaire
from labeling.verdicts import decide
from tests.volunteers import GOOD, MISTAKE, VANDALISM

FORM = BUILT_IN_FORMS[DEFAULT_FORM]
UNSURE = {"damaging": None, "goodfaith": None}


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ([VANDALISM, MISTAKE, GOOD], MISTAKE),
        pytest.param([VANDALISM, GOOD], GOOD, id="a tie favours the editor"),
        pytest.param([VANDALISM, UNSURE, UNSURE], VANDALISM, id="unsure is no vote"),
        pytest.param([UNSURE], UNSURE, id="unsure is not no"),
    ],
)
def test_majority(votes, expected):
    assert decide(FORM, [Label(answers=vote) for vote in votes]) == (expected, "person", len(votes))


def test_people_outrank_machines():
    labels = [Label(answers=GOOD, source=source) for source in ("automatic", "proxy", "proxy")]
    assert decide(FORM, [*labels, Label(answers=VANDALISM)]) == (VANDALISM, "person", 1)


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("questions: []", "length >= 1"),
        ("questions: [{name: a, lable: A}]", "unknown field `lable`"),
        ("questions: [{name: rev_id, label: A}]", "“rev_id” is taken"),
        ("questions: [{name: a, label: A}, {name: a, label: B}]", "“a” is taken"),
        ("questions: [{name: a, label: A, keys: yns}]", "“s” is taken"),
        (
            "{questions: [{name: a, label: A}], shortcuts: [{label: X, answers: {}}]}",
            "each question",
        ),
        ("!!python/object/apply:os.getpid []", "not a valid form"),
        pytest.param("[" * 5000, "not a valid form", id="deep nesting"),
    ],
)
def test_a_bad_form_is_refused(yaml, message):
    with pytest.raises(Refusal, match=message):
        Questionnaire.from_yaml(yaml.encode())
