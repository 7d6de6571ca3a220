import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner import diff as diff_module
from learner.diff import Diff, Op

FRAGMENTS = ["a", "bb", "cat", " ", " ", "\n", "\n\n", "== H ==\n", "東", "🙂", "."]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)


def changes(old, new):
    hunks = Diff.between(old, new).hunks
    return [(op.name, text) for hunk in hunks for op, text in hunk.spans if op != Op.KEPT]


def explains(hunks, old, new):
    """Whether applying the hunks in order, somewhere, turns `old` into `new`."""
    if not hunks:
        return old == new
    was, now = hunks[0].without(Op.ADDED), hunks[0].without(Op.REMOVED)
    return any(
        old[:at] == new[:at]
        and old.startswith(was, at)
        and new.startswith(now, at)
        and explains(hunks[1:], old[at + len(was) :], new[at + len(now) :])
        for at in range(len(old) + 1)
    )


@given(texts, texts, texts, texts, st.sampled_from([4, 10**8]))
def test_hunks_account_for_every_difference(start, was, now, end, cells):
    old, new = start + was + end, start + now + end
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(diff_module, "ALIGNMENT_CELLS", cells)
        diff = Diff.between(old, new)
    assert explains(diff.hunks, old, new)
    assert bool(diff.hunks) == (old != new)
    assert all(hunk.without(Op.ADDED) != hunk.without(Op.REMOVED) for hunk in diff.hunks)
    assert Diff.unpack(diff.pack()) == diff


@pytest.mark.parametrize(
    ("old", "new", "removed", "added"),
    [
        ("The tern nests here.", "The tern rests here.", "nests", "rests"),
        ("Built in 1901.", "Built in 1910.", "1901", "1910"),
        ("यह किताब है", "यह किताबें है", "किताब", "किताबें"),
        ("東京は首都です", "東京は古都です", "首", "古"),
        ("It is a red old barn.", "It is a new blue barn.", "red old", "new blue"),
    ],
)
def test_whole_words_change(old, new, removed, added):
    assert changes(old, new) == [("REMOVED", removed), ("ADDED", added)]


def test_a_new_paragraph_does_not_hide_a_small_change_in_the_next():
    old = "Terns fly south in the autumn.\n\nThey return in the spring, to nest."
    new = f"A new lead.\n\n{old.replace('south', 'north').replace('spring', 'winter')}"
    assert [text for op, text in changes(old, new) if op == "REMOVED"] == ["south", "spring"]


def test_each_hunk_knows_its_section_and_neighbours():
    old = "Lead.\n== Diet ==\nFish.\nEels.\nKrill.\n=== Chicks ===\nSprats.\nEnd."
    new = old.replace("Lead", "Intro").replace("Eels", "Pies").replace("End", "Fin")
    assert [(h.section, h.before, h.after) for h in Diff.between(old, new).hunks] == [
        ("", "", "== Diet =="),
        ("Diet", "Fish.", "Krill."),
        ("Chicks", "Sprats.", ""),
    ]


def test_a_small_change_to_a_large_page_is_stored_small():
    old = "".join(f"Paragraph number {n}, about terns.\n\n" for n in range(20_000))
    assert len(Diff.between(old, old.replace("number 9000,", "POOP,")).pack()) < 200


def test_a_change_on_every_line_of_a_huge_page_stays_word_level():
    old = "".join(f"Row {n} has a colour and some more words\n" for n in range(5000))
    removed = Diff.between(old, old.replace("colour", "color")).text(Op.REMOVED)
    assert removed.split() == ["colour"] * 5000
