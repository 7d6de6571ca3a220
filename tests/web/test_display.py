import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeling.kinds.layout import lay_out
from labeling.kinds.masking import MASK, MAX_NAMES, Masker
from learner.diff import Diff, Op
from tests.builders import NAMESPACES

LOCAL_NAMES = {str(key): name for key, name in NAMESPACES.items()}


def masker(author="Ada Lovelace", mentioned=()):
    return Masker(LOCAL_NAMES, author=author, mentioned=list(mentioned))


@pytest.mark.parametrize(
    ("summary", "shown"),
    [
        (
            "Reverted edits by [[Special:Contributions/Bob|Bob]] ([[User talk:Bob|talk]]) "
            "to last version by Cy",
            "Reverted edits by @ (@) to last version by @",
        ),
        ("rv [[Spezial:Beiträge/Bob]], see [[benutzer_Diskussion:Bob#Hi]]", "rv @, see @"),
        ("[[:en:User:Bob|B]] and again Bob", "@ and again @"),
        ("rv 192.0.2.1, 2001:db8::7 and ~2025-12345-67.", "rv @, @ and @."),
        ("ada_lovelace was here", "@ was here"),
        ("Cyの編集を差し戻し", "@の編集を差し戻し"),
        ("Reverted to revision 16595 by Add bot. (TW)", "Reverted to revision 16595 by @. (TW)"),
        (
            "rv edits by Old Name to last version by Jo using X",
            "rv edits by @ to last version by @ using X",
        ),
        ("cut off at [[User:Bo", "cut off at @"),
        ("Cycling at 12:30:45, [[Special:Diff/123|diff]]", None),
    ],
)
def test_names_in_summaries(summary, shown):
    assert masker(mentioned=["Cy"]).summary(summary).replace(MASK, "@") == (shown or summary)


def test_a_summary_with_more_names_than_can_be_searched_for_is_masked_whole():
    summary = "Thanks, N0: " + "".join(f"[[User:N{n}]]" for n in range(MAX_NAMES))
    assert masker().summary(summary) == f"Thanks, {MASK}: {MASK}"
    assert masker().summary(f"{summary} [[User:Bob]], Bob") == MASK


def masked_text(old, new, *, author="Ada Lovelace", title="Tern"):
    hunks = masker(author).diff(Diff.between(old, new), title).hunks
    parts = (text for h in hunks for text in [h.before, *(text for _, text in h.spans), h.after])
    return "".join(parts).replace(MASK, "@")


def test_signatures_are_masked_across_word_changes():
    shown = masked_text(
        "Hi. [[User:Bob|Bob]]\n{{unsigned|Dee}}", "Hi. [[User:Cy|Cy]]\n{{unsigned|Dee}}"
    )
    assert shown.replace("@", "") == "Hi. \n"


def test_a_message_in_a_links_label_stays_readable():
    assert masked_text("", "[[User:Bob|Bob says terns are stupid]]") == "@ says terns are stupid]]"


def test_the_authors_name_is_masked_unless_it_is_the_subject():
    assert masked_text("", "Ada Lovelace rules") == "@ rules"
    assert masked_text("", "A tern flies", author="Tern") == "A tern flies"


def test_a_user_page_does_not_name_its_owner():
    assert masker().title("Benutzer:Ada Lovelace/Draft") == f"Benutzer:{MASK}/Draft"
    assert masker().title("Alien: Resurrection") == "Alien: Resurrection"


PAGE = "".join(f"Paragraph {n} says something long enough about terns.\n\n" for n in range(2000))


def visible(layout, op):
    pieces = (piece for row in layout.rows for piece in row.pieces if piece.op == op)
    return "".join(piece.head + piece.tail for piece in pieces)


@pytest.mark.parametrize("new", ["", "POOP", PAGE + "ha " * 50_000, PAGE + "a\n" * 5000])
def test_a_huge_change_is_short_until_expanded(new):
    diff = Diff.between(PAGE, new)
    glance, full = lay_out(diff, in_full=False), lay_out(diff, in_full=True)
    shown = visible(glance, Op.ADDED) + visible(glance, Op.REMOVED)
    assert (glance.is_shortened, full.is_shortened) == (True, False)
    assert len(shown) < 1000
    assert shown.count("\n") < 20
    assert visible(glance, Op.ADDED).startswith(diff.text(Op.ADDED)[:4])
    assert visible(full, Op.REMOVED).strip() == diff.text(Op.REMOVED).strip()


def test_changes_that_do_not_fit_are_counted():
    glance = lay_out(Diff.between(PAGE, PAGE.replace("0 says", "0 SHOUTS")), in_full=False)
    assert visible(glance, Op.ADDED).count("SHOUTS") + glance.changes_left_out == 200


words = st.lists(st.sampled_from(["tern", "gull", " ", "\n", "\n\n"]), max_size=25).map("".join)


@given(words, words)
def test_a_small_change_is_always_visible_and_whole(old, new):
    diff = Diff.between(old, new)
    layout = lay_out(diff, in_full=True)
    assert bool(visible(layout, Op.ADDED) + visible(layout, Op.REMOVED)) == (old != new)
    for op in (Op.ADDED, Op.REMOVED):
        assert visible(layout, op).replace("\n", "") == diff.text(op).replace("\n", "")
