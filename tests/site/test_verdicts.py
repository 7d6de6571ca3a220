import pytest

from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.judging.verdicts import decide
from labeling.models import Label
from tests.forms import EVERY_TYPE, FULL, form_of, options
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


CHOICE = f"type: choice, {options('a', 'b', 'c', 0)}"
MULTIPLE = f"type: multiple, {options('a', 'b', 'c')}"


@pytest.mark.parametrize(
    ("question", "votes", "expected"),
    [
        (CHOICE, ["a", "b", 0, 0, None, None, None], 0),
        (CHOICE, ["a", "b"], None),
        (f"{CHOICE}, tie: b", ["a", "b"], "b"),
        (f"{CHOICE}, tie: b", ["a", "c"], None),
        (f"{CHOICE}, tie: b", [None], None),
        (MULTIPLE, [["a", "c"], ["b", "c"], ["a"], None, None], ["a", "c"]),
        (MULTIPLE, [["a"], []], []),
        (f"{MULTIPLE}, tie: [b, c]", [["a", "b"], []], ["b"]),
        (MULTIPLE, [None], None),
        ("type: checkbox", [True, True, False], True),
        ("type: checkbox", [True, False], False),
        ("type: text", ["Odd", "", "Fine", "Odd"], "Fine\nOdd"),
    ],
)
def test_every_type_has_a_verdict(question, votes, expected):
    verdict = decide(form_of(question), [Label(answers={"q": vote}) for vote in votes])
    assert repr(verdict.answers) == repr({"q": expected})


def test_a_reliable_vote_outweighs_two_careless_ones():
    votes = [FULL, *[FULL | {"extent": "large", "touches": ["sources"]}] * 2]
    labels = [Label(user_id=user, answers=vote) for user, vote in enumerate(votes)]
    assert decide(EVERY_TYPE, labels).answers == votes[1]
    assert decide(EVERY_TYPE, labels, {0: 0.95, 1: 0.6, 2: 0.6}).answers == FULL
