from datetime import timedelta

import pytest

from labeling.campaigns.populations import describe_population
from labeling.errors import Refusal
from labeling.imports.dumps import import_dumps
from labeling.models import Item, ItemText
from labeling.sources.sampling import PoolRules
from tests.builders import HIDDEN, START, Rev, dump, page
from tests.volunteers import exported

HISTORY = [
    Rev(1, "a"),
    Rev(2, "a b"),
    Rev(3, "a b c"),
    Rev(4, "a b c d", "TidyBoT"),
    Rev(5, "a b c d X", "~2026-1-1", "test"),
    Rev(6, "a b c d", "Cy", "good faith, but no"),
    Rev(7, "a b c d Y"),
    Rev(8, "a b c d Y Z", "Abbott"),
    Rev(300, "a b c d", "Cy"),
]
EVERY_ID = [rev.id for rev in HISTORY]


@pytest.mark.parametrize(
    ("rules", "left_out", "reasons"),
    [
        ({"bots": False}, [4], {"bot": 1}),
        ({"trusted_edits": 1}, [3], {"trusted": 1}),
        (
            {"since": START + timedelta(minutes=2), "until": START + timedelta(minutes=8)},
            [1, 300],
            {"date": 2},
        ),
    ],
)
def test_each_exclusion_is_counted(make_campaign, rules, left_out, reasons):
    campaign = make_campaign(HISTORY, rules=PoolRules(**rules))
    assert [row["rev_id"] for row in exported(campaign, all=True)] == [
        rev_id for rev_id in EVERY_ID if rev_id not in left_out
    ]
    assert campaign.imports.get().excluded == reasons


@pytest.mark.parametrize(
    ("rules", "damaging"),
    [
        ({}, [5, 7, 8]),
        ({"revert_radius": 1}, [5]),
        ({"revert_window": 1}, [5]),
        ({"exclude_reverted": "te"}, [7, 8]),
        ({"exclude_reverted": "st"}, [5, 7, 8]),
        ({"exclude_reverting": "good faith"}, [7, 8]),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_campaigns_own_idea_of_damage_is_its_own(make_campaign, rules, damaging, order):
    both = [make_campaign(HISTORY, rules=PoolRules(**each)) for each in [rules, {}][::order]][
        ::order
    ]
    found = [
        [r["rev_id"] for r in exported(each, all=True) if r["reverted_for_damage"]] for each in both
    ]
    assert found == [damaging, [5, 7, 8]]


def test_groups_need_the_wiki(make_campaign):
    with pytest.raises(Refusal, match="--api"):
        make_campaign(HISTORY, rules=PoolRules(trusted_groups=("sysop",)))


def test_the_population_is_stated(make_campaign):
    campaign = make_campaign(
        HISTORY, rules=PoolRules(reverted_share=1, bots=False, namespaces=(0, 2))
    )
    assert describe_population(campaign) == [
        "Edits reverted for damage to testwiki (articles, Benutzer), on the pages in the dumps. "
        "These are not typical of the wiki. Bots are left out. "
        "Saved from Jan. 1, 2020 to Jan. 1, 2020."
    ]


def test_a_newer_dump_erases_what_it_hides_and_an_older_one_cannot_restore_it(make_campaign, write):
    campaign = make_campaign(HISTORY[:4])
    import_dumps(campaign, [write(dump(page([HISTORY[0], Rev(2, HIDDEN), *HISTORY[2:4]])))])
    other = make_campaign(HISTORY[:4])
    assert sorted(ItemText.objects.values_list("item__key", flat=True)) == ["1", "4"]
    assert Item.objects.exclude(erased_at=None).count() == 2
    assert (campaign.tasks.open().count(), other.tasks.count()) == (2, 2)
