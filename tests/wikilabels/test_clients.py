"""Whatever the labels, a client that votes again reaches Winnow's verdict."""

from statistics import mean

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from labeling.forms.questions import Question, Questionnaire
from labeling.judging.verdicts import decide
from labeling.models import Label, LabelSource
from labeling.wikilabels.disclosure import Disclosure
from labeling.wikilabels.records import LabelRecord, Record
from tests.volunteers import GOOD, MISTAKE, VANDALISM

FIELDS = ["damaging", "goodfaith"]
MACHINES = {"proxy", "automatic"}

answer = st.sampled_from([True, False, None])
votes = st.lists(
    st.tuples(
        st.fixed_dictionaries(dict.fromkeys(FIELDS, answer)),
        st.sampled_from(["person"] * 8 + LabelSource.values),
        st.sampled_from([0.55, 0.7, 0.9, 0.99]),
        st.sampled_from([False, False, False, True]),
    ),
    max_size=7,
)


def vote_again(labels):
    """The rule that docs/wikilabels-routes.md states. test_editquality runs the real client."""
    by_people = [label for label in labels if "automated" not in label]
    result = {"auto_labeled": not by_people}
    for name in FIELDS:
        if cast := [x[name] for x in by_people or labels if x[name] is not None]:
            result[name] = mean(cast) > 0.5 if name == "damaging" else mean(cast) >= 0.5
    return result if labels else None


def told(votes, ties=(False, True), data=None):
    """Winnow's verdict, and the task as it is listed. Each vote is by a user of its own."""
    form = Questionnaire([Question(n, n, tie=tie) for n, tie in zip(FIELDS, ties, strict=True)])
    labels, records, trust = [], [], {}
    for pk, (answers, source, trust[pk], is_excluded) in enumerate(votes, 1):
        facts = {"user_id": pk, "answers": answers, "source": source, "is_excluded": is_excluded}
        labels.append(Label(pk=pk, **facts))
        records.append(LabelRecord(timestamp=pk, data=answers, is_original=False, **facts))
    verdict = decide(form, labels, trust)
    record = Record(1, data or {"rev_id": 1}, records, 1, *verdict, 0, "ready", "", False)
    disclosure = Disclosure(1, False, ("rev_id",), FIELDS, set(), set())
    return verdict, msgspec.to_builtins(disclosure.task(record))


@settings(max_examples=600)
@given(votes, st.tuples(answer, answer))
def test_voting_again_gives_the_verdict_and_changes_no_more_than_it_must(votes, ties):
    verdict, task = told(votes, ties)
    expected = verdict.answers and {
        "auto_labeled": verdict.source in MACHINES,
        **{name: value for name, value in verdict.answers.items() if value is not None},
    }
    assert vote_again([label["data"] for label in task["labels"]]) == expected

    true = {
        pk: answers | ({"automated": True} if source in MACHINES else {})
        for pk, (answers, source, _trust, is_excluded) in enumerate(votes, 1)
        if not is_excluded
    }
    signed = {label["user_id"]: label["data"] for label in task["labels"] if label["user_id"]}
    assert signed == {pk: true[pk] for pk in signed}
    assert task.get("outvoted", 0) == len(true) - len(signed)
    if vote_again(list(true.values())) == expected:
        assert signed == true


def authors(votes, **options):
    return [label["user_id"] for label in told(votes, **options)[1]["labels"]]


def test_the_steps_from_all_labels_to_the_verdict_alone():
    good, bad = (GOOD, "person", 0.6, False), (VANDALISM, "person", 0.6, False)
    assert authors([good, good, bad, (GOOD, "review", 0.6, False)]) == [1, 2, 3, 4]
    assert authors([good, good, (MISTAKE, "review", 0.6, False)]) == [3]
    assert authors([good, good, (VANDALISM, "person", 0.99, False)]) == [3]
    assert authors([good, bad], ties=(None, None)) == [0]


def test_an_imported_key_cannot_stand_in_for_an_unsure_verdict():
    unsure = {"damaging": True, "goodfaith": None}
    _verdict, task = told([(unsure, "person", 0.9, False)], data={"rev_id": 1, "goodfaith": True})
    assert task["data"] == {"rev_id": 1}
