from datetime import UTC, datetime
from math import log, pi

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from learner.choices import FAMILIES
from learner.diff import Diff
from learner.edits import Edit, Record
from learner.features import FIXED, LEARNED, FeatureSet, language, stylometry, words
from learner.features.reading import Examples
from tests.learner.data import edit, history

EVERYTHING = FeatureSet(FAMILIES)


def values(found):
    table = EVERYTHING.table([EVERYTHING.extract(found)])
    return dict(zip(table.names, table.values[0].tolist(), strict=True))


def test_names_are_unique_and_every_family_is_offered():
    names = EVERYTHING.names + EVERYTHING.learned_names
    assert len(set(names)) == len(names)
    assert {*FIXED, *LEARNED} == set(FAMILIES)


def test_known_values():
    found = Edit(
        Diff.between("Terns [[fly]].<ref>A</ref>\nEnd", "Terns [[fly]]. YOU suuuck 42!!\nEnd"),
        summary="/* Diet */ [[Ok]]",
        timestamp=datetime(2021, 1, 2, 6, tzinfo=UTC),
        logged_out=True,
        size=34,
        parent_size=29,
        record=Record(editor_edits=3, editor_reverted=1, streak=2),
    )
    expected = {
        "logged_out": 1,
        "streak": 2,
        "summary_length": 6,
        "summary_links": 1,
        "section_edit": 1,
        "hour_sine": 1,
        "weekend": 1,
        "added_words": 3,
        "size_change": 4,
        "upper_share": 3 / 9,
        "digit_share": 2 / 11,
        "longest_run": 3,
        "exclamations": 2,
        "references_change": -1,
        "links_change": 0,
        "at_line_end": 1,
        "at_line_start": 0,
        "pronouns": 1,
        "editor_reverted_share": 1.2 / 4,
    }
    assert {name: values(found)[name] for name in expected} == pytest.approx(expected)


def test_what_a_source_lacks_is_missing_and_never_zero():
    found = values(Edit(Diff.between("a", "b")))
    lacking = [*FIXED["metadata"].NAMES, *FIXED["reputation"].NAMES, "hunks", "novelty"]
    assert np.isnan([found[name] for name in lacking]).all()
    assert values(edit("b", summary=""))["summary_length"] == 0


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("arctan", [0, 0.5, np.arctan(3) * 2 / pi, np.arctan(50) * 2 / pi]),
        ("binary", [0, 1, 1, 1]),
        ("log", [0, log(2) / log(8), log(4) / log(8), 1]),
    ],
)
def test_squashing(how, expected):
    assert words.squash(np.array([0.0, 1, 3, 50]), how, largest=7) == pytest.approx(expected)


def test_a_shallow_parse():
    assert list(stylometry.productions("Terns nest in 1901, LOUDLY!")) == [
        ("text", ("!",)),
        ("sentence", ("<Name>", "<SHOUT>", "!")),
        ("clause", ("<Name>", "in")),
        ("phrase", ("<Name>", "<word>")),
        ("phrase", ("in", "<number>")),
        ("clause", ("<SHOUT>",)),
        ("phrase", ("<SHOUT>",)),
    ]


SCRIPTS = {
    "Latin": {},
    "Han": {"good": ["燕鷗", "繁殖", "海岸", "遷徙"], "bad": ["笨蛋", "哈哈", "垃圾"], "gap": ""},
    "Arabic": {"good": ["طائر", "الساحل", "هجرة", "عش"], "bad": ["غبي", "هههه", "لول"]},
    "Devanagari": {"good": ["पक्षी", "किनारा", "घोंसला"], "bad": ["गधा", "हा", "बकवास"]},
}
SIGNALS = {
    "words": "added_words_score",
    "language": "mean_word_odds",
    "ngrams": "ngram_ratio",
    "compression": "compression_gain",
    "stylometry": "grammar_ratio",
}


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("name", LEARNED)
def test_each_learned_family_finds_damage_in_any_script(name, script):
    past, family = history(FeatureSet([name]), **SCRIPTS[script]), LEARNED[name]
    knowledge = family.learn(Examples(past.table[:300], past.reverted[:300], past.weights[:300]))
    column = family.apply(knowledge, past.table[300:])[:, family.LEARNED_NAMES.index(SIGNALS[name])]
    assert roc_auc_score(past.reverted[300:], column) > 0.8


def test_words_are_learned_from_reverts_and_an_admin_can_add_more():
    features = FeatureSet(["language"])
    past = history(features)
    listed = {"bad": ["Nincompoop"], "informal": ["dude"]}
    knowledge = language.learn(Examples(past.table, past.reverted, past.weights, listed))
    found = language.sort_words(knowledge, ["tern", "poop", "nincompoop", "dude"])
    assert found == {"bad": ["poop", "nincompoop"], "informal": ["dude"]}
    row = language.apply(knowledge, features.table([features.extract(edit("NINCOMPOOP dude"))]))[0]
    assert row[:3].tolist() == [1, 0, 0.5]


PAST = history(EVERYTHING, 60)
KNOWLEDGE = {
    name: family.learn(Examples(PAST.table, PAST.reverted, PAST.weights))
    for name, family in LEARNED.items()
}


@given(st.text(max_size=60), st.text(max_size=60))
def test_any_text_has_finite_features_whatever_rows_are_beside_it(old, new):
    alone = EVERYTHING.table(
        [EVERYTHING.extract(Edit(Diff.between(old, new), summary=new, size=1))]
    )
    assert np.isfinite(alone.columns(FIXED["shape"].NAMES)).all()
    for name, family in LEARNED.items():
        row = family.apply(KNOWLEDGE[name], alone)[0]
        assert np.isfinite(row).all()
        assert family.apply(KNOWLEDGE[name], PAST.table[:2] + alone)[2] == pytest.approx(row)
