import pytest

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports.lists import import_labels
from tests.volunteers import exported

ROWS = "1,Thanks!,yes,no,no,no\n2,Stop it.,,1,,1\n3,Noted.,0,0,0,0\n4,Hello.,,,,\n"


@pytest.fixture
def tones(db):
    form = BUILT_IN_FORMS["message_tone"]
    return create_campaign(wiki="testwiki", name="T", form_name="message_tone", questionnaire=form)


@pytest.mark.parametrize(("first", "renames"), [("Praise", {}), ("kind", {"kind": "tone.praise"})])
def test_a_column_for_each_option_answers_a_multiple_choice(tones, write, first, renames):
    table = write(f"id,text,{first},criticism,teaching,warning\n{ROWS}", "tones.csv")
    import_labels(tones, [table], renames=renames)
    rows = exported(tones)
    assert [row["tone"] for row in rows] == [["praise"], ["criticism", "warning"], []]
    assert "warning" not in rows[0]


def test_one_option_alone_is_refused_and_not_taken_for_a_no_to_the_others(tones, write):
    table = write("id,text,polite\n1,Thanks!,yes\n", "tones.csv")
    with pytest.raises(Refusal, match="line 2: there is no criticism"):
        import_labels(tones, [table], renames={"polite": "tone.praise"})


def test_only_the_built_in_form_brings_its_own_view(db):
    own = create_campaign(wiki="testwiki", name="Own", form_name="newcomer")
    form = {"form_name": "newcomer", "questionnaire": BUILT_IN_FORMS["newcomer"]}
    built_in = create_campaign(wiki="testwiki", name="Built in", **form)
    assert (own.kind, built_in.kind) == ("edit", "newcomer")
