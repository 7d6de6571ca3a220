import pytest

from labeling.campaigns.exports import ExportOptions, export_csv
from labeling.errors import Refusal
from labeling.forms.questions import Option, Question
from labeling.imports.answers import read_answer
from labeling.imports.lists import import_labels
from labeling.sources.files.rows import Origin, Row
from tests.forms import BLANK, EVERY_TYPE, FULL
from tests.volunteers import exported, work

_spam, SIZE, TOUCHES, EXAMPLE, NOTES = EVERY_TYPE.questions


def asking(type, labels):
    return Question("q", "Q", type, options=[Option(*pair) for pair in labels.items()])


GRADE = asking("choice", {"none": "A", "A": "Best", 3: "Same", -1: "same"})
TRUTH = asking("choice", {True: "Notable", False: "Not notable"})
SPICES = asking("multiple", {"s": "Salt", "p": "Pepper", "both": "Salt, pepper", "h": "Hot, dry"})


def read(question, cell):
    return read_answer(Row(Origin("labels.csv", is_table=True), 2, {"q": cell}), "q", question)


@pytest.mark.parametrize(
    ("question", "cell", "expected"),
    [
        (SIZE, " SMALL ", "small"),
        (SIZE, "a  sentence", "medium"),
        *((each, cell, None) for each in (SIZE, TOUCHES) for cell in ("", " ", "N/A", "Unsure")),
        (GRADE, "none", "none"),
        (GRADE, "A", "A"),
        *((GRADE, cell, 3) for cell in (3, 3.0, "3", "3,0")),
        (GRADE, "-1", -1),
        *((TRUTH, cell, False) for cell in (False, "FALSE", "no", 0, "not notable")),
        *(
            (TOUCHES, cell, ["prose", "links"])
            for cell in (
                *(["links", "prose"], '["prose", "links"]', "['prose', 'links']"),
                *("Links; prose;", "prose,links", "prose | links", "prose\nlinks, links"),
            )
        ),
        (TOUCHES, "[]", []),
        (TOUCHES, "links", ["links"]),
        (SPICES, "Hot, dry; salt", ["s", "h"]),
        (EXAMPLE, "Yes", True),
        (NOTES, "None", "None"),
        (NOTES, 12, "12"),
        (NOTES, "'tis", "'tis"),
    ],
)
def test_cells_as_people_type_them(question, cell, expected):
    assert repr(read(question, cell)) == repr(expected)


@pytest.mark.parametrize(
    ("question", "cell", "message"),
    [
        (SIZE, "tiny", "not one of small, medium, large"),
        (SIZE, ["small", "large"], "not one of"),
        (GRADE, True, "not one of"),
        (GRADE, "a", "could be any of none, A"),
        (GRADE, "SAME", "could be any of 3, -1"),
        (TOUCHES, "prose; pictures", "not a list of"),
        (TOUCHES, ";", "not a list of"),
        (TOUCHES, "None", "no option or no answer"),
        (SPICES, "salt, pepper", "two ways"),
        (NOTES, "a\0", "cannot be stored"),
        pytest.param(NOTES, "n" * 10_001, "longer than 10,000", id="long"),
    ],
)
def test_a_doubtful_cell_is_refused(question, cell, message):
    with pytest.raises(Refusal, match=f"labels.csv, line 2: q is .*{message}"):
        read(question, cell)


def test_a_csv_export_reads_back(make_campaign, join, tmp_path):
    first, second = (make_campaign(count, questionnaire=EVERY_TYPE) for count in (10, 0))
    notes = ["=1+1", '- a, "b"\nc', "null", " spaced "]
    given = [BLANK | {"touches": []}, *(FULL | {"notes": note} for note in notes)]
    left = iter(given)
    work(join(first), len(given), lambda task: next(left))
    path = tmp_path / "labels.csv"
    path.write_bytes(b"".join(export_csv(first, ExportOptions())))
    import_labels(second, [path])
    before, after = (
        {row["rev_id"]: {name: row[name] for name in BLANK} for row in exported(each)}
        for each in (first, second)
    )
    assert after == before
    assert all(answers in after.values() for answers in given)
