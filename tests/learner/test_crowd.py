import json
import lzma

import krippendorff
import numpy as np
import pytest

from learner import crowd
from learner.crowd import Ballot

YES, NO, UNSURE = ({"q": answer} for answer in (True, False, None))


@pytest.mark.parametrize("recode", [int, lambda score: None if score == 13 else int(score > 13)])
def test_alpha_is_the_krippendorff_packages_on_real_votes(corpus, recode):
    with lzma.open(corpus / "people/politeness.jsonl.xz") as lines:
        units = [[recode(vote["score"]) for vote in json.loads(line)["votes"]] for line in lines]
    expected = krippendorff.alpha(np.array(units, float).T, level_of_measurement="nominal")
    assert crowd.alpha(units) == pytest.approx(expected, abs=1e-12)


def test_alpha_is_undefined_without_two_answers_to_compare():
    assert crowd.alpha([[True, True], [False], [None, False]]) is None


@pytest.mark.parametrize(
    ("votes", "situation", "wanted"),
    [
        ([], "", 1),
        ([(YES, 0.95)], "", 1),
        ([(YES, 0.6)], "", 2),
        ([(UNSURE, 0.95)], "", 2),
        ([(YES, 0.95)], "doubted", 2),
        ([(YES, 0.95)], "audit", 2),
        ([(YES, 0.8), (YES, 0.8)], "audit", 2),
        ([(YES, 0.95), (NO, 0.95)], "", 3),
        ([(YES, 0.95), (NO, 0.2)], "", 2),
        ([(YES, 0.95), (NO, 0.95), (UNSURE, 0.95)], "", 3),
    ],
)
def test_when_another_opinion_is_wanted(votes, situation, wanted):
    options = {"is_audit": situation == "audit", "doubted": situation == "doubted"}
    assert crowd.labels_wanted(votes, **options) == wanted


def test_the_odd_one_out_is_flagged_but_not_on_little_evidence():
    ballot = Ballot({1: YES, 2: YES, 3: NO})
    assert not any(each.is_flagged for each in crowd.standings([ballot] * 4).values())
    found = crowd.standings([ballot] * 12)
    assert [(each.agreement, each.is_flagged) for each in found.values()] == [
        (1, False),
        (1, False),
        (0, True),
    ]


def test_a_decision_outweighs_a_majority():
    found = crowd.standings([Ballot({1: YES, 2: YES, 3: NO}, known=NO)] * 12)
    assert [each.is_flagged for each in found.values()] == [True, True, False]
