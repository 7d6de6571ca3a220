import pytest

from labeling.campaigns.counts import count_pool
from labeling.errors import Refusal
from labeling.imports.dumps import import_dumps
from labeling.models import Edit, Item, ItemText, Task
from labeling.sources.sampling import PoolRules
from labeling.store.features import feature_set_of, set_features
from learner.diff import Diff, Op
from learner.edits import Record
from tests.builders import HIDDEN, Rev, dump, eventful_history, is_vandalism, page


@pytest.fixture
def empty(make_campaign):
    return make_campaign(0)


def pool(campaign):
    return dict(campaign.tasks.values_list("item__edit__rev_id", "pool_probability"))


def added_text(rev_id):
    return Diff.unpack(ItemText.objects.get(item__key=rev_id).body).text(Op.ADDED)


def test_the_pool_is_every_reverted_edit_and_a_sample_of_the_rest(make_campaign):
    chances = pool(make_campaign(1000, rules=PoolRules(size=400)))
    reverted = {rev_id: chance for rev_id, chance in chances.items() if is_vandalism(rev_id)}
    others = [chance for rev_id, chance in chances.items() if not is_vandalism(rev_id)]
    assert reverted == dict.fromkeys(range(3, 1000, 5), 1)
    assert set(others) == {200 / 800}
    assert len(others) == pytest.approx(200, rel=0.15)


def test_a_pool_of_reverted_edits_alone(make_campaign):
    assert set(pool(make_campaign(20, rules=PoolRules(reverted_share=1)))) == {3, 8, 13, 18}


def test_history_is_a_bounded_sample_with_known_probabilities(make_campaign):
    campaign = make_campaign(1000, rules=PoolRules(size=50, history_size=300))
    assert campaign.tasks.count() < 70
    assert Edit.objects.count() == pytest.approx(300, rel=0.15)
    assert set(Edit.objects.values_list("sample_probability", flat=True)) == {0.3}


def test_importing_again_adds_nothing(empty, write):
    path = write(dump(page(eventful_history(300))))
    import_dumps(empty, [path], PoolRules(size=100))
    before = pool(empty), Item.objects.count()
    assert import_dumps(empty, [path, path], PoolRules(size=100)).added == 0
    assert (pool(empty), Item.objects.count()) == before
    assert count_pool(empty) == empty.tasks.count()


@pytest.mark.parametrize("order", [1, -1])
def test_overlapping_imports_keep_probabilities_right(empty, write, order):
    first, second = page(eventful_history(500)), page(eventful_history(500, first=501), id=2)
    for path in [write(dump(first)), write(dump(first, second))][::order]:
        import_dumps(empty, [path], PoolRules(size=400))
    others = {rev_id: chance for rev_id, chance in pool(empty).items() if not is_vandalism(rev_id)}
    assert {chance for rev_id, chance in others.items() if rev_id <= 500} == {300 / 400}
    assert {chance for rev_id, chance in others.items() if rev_id > 500} == {200 / 800}


def test_campaigns_on_one_wiki_share_items_and_the_audit_partition(make_campaign):
    first, second = make_campaign(), make_campaign()
    assert set(first.tasks.values_list("item", "split")) == set(
        second.tasks.values_list("item", "split")
    )
    assert {"audit", "train"} == set(first.tasks.values_list("split", flat=True))


@pytest.mark.parametrize("schema", ["0.4", "0.11"])
def test_a_page_split_over_files_in_any_order(empty, write, schema):
    early = page([Rev(1, "a"), Rev(2, "a b"), Rev(3, "a b POOP", "Vandal")], schema=schema)
    late = page([Rev(4, "a b", parent=3), Rev(5, "a b c")], schema=schema)
    import_dumps(empty, [write(dump(part, schema=schema)) for part in (late, early)])
    assert Edit.objects.get(reverted_for_damage=True, reverted_by=4).rev_id == 3
    assert (added_text(4), added_text(5)) == ("", " c")


def test_a_fuller_import_completes_outcomes_and_a_poorer_one_undoes_nothing(empty, write):
    early = write(dump(page([Rev(1, "a"), Rev(2, "a POOP", "Vandal")])))
    late = write(dump(page([Rev(3, "a", summary="rvv", parent=2), Rev(4, "a b")])))
    for paths in ([early], [late], [early, late], [early], [late]):
        import_dumps(empty, paths)
    vandalism = Edit.objects.get(rev_id=2)
    assert (vandalism.reverted_for_damage, vandalism.item.text.revert_summary) == (True, "rvv")
    assert Edit.objects.get(rev_id=4).page_edits == 3
    assert sorted(pool(empty)) == [1, 2, 3, 4]


def test_history_is_read_in_time_order_and_diffed_against_the_parent(make_campaign):
    make_campaign(
        [
            Rev(1, "a b", minute=30, parent=9),
            Rev(2, "a b c", minute=40),
            Rev(8, "a b", minute=10, parent=0),
            Rev(9, "a b POOP", "Vandal", minute=20),
        ]
    )
    assert list(Edit.objects.filter(reverted_for_damage=True).values_list("rev_id")) == [(9,)]
    assert [added_text(rev_id) for rev_id in (1, 2, 8, 9)] == ["", " c", "a b", " POOP"]


def test_counts_are_as_of_the_edit(empty, write):
    tern = [Rev(1, "a"), Rev(2, "a X", "Val"), Rev(3, "a XX", "Val"), Rev(5, "a"), Rev(7, "a b")]
    gull = [Rev(4, "g", "Val"), Rev(6, "g h", "Val")]
    import_dumps(empty, [write(dump(page(tern), page(gull, id=2, title="Gull")))])
    records = {edit.rev_id: edit.record for edit in Edit.objects.all()}
    assert records[3] == Record(
        None, 1, 0, 60, page_edits=2, page_reverted=0, page_idle=60, streak=1, removed_age=1
    )
    assert records[4] == Record(
        None, 2, 0, 120, page_edits=0, page_reverted=0, page_idle=None, streak=0, removed_age=0
    )
    assert (records[6].editor_edits, records[6].editor_reverted) == (3, 2)
    assert (records[5].page_reverted, records[7].page_reverted) == (0, 2)


def test_page_counts_are_missing_where_its_history_starts_earlier(make_campaign):
    make_campaign([Rev(5, "a", parent=4), Rev(6, "a b")])
    assert list(Edit.objects.values_list("rev_id", "page_edits")) == [(6, None)]


def test_each_revision_left_out_is_counted(empty, write):
    article = [
        *(Rev(1, "a", parent=99), Rev(2, "b"), Rev(3, "b"), Rev(4, HIDDEN), Rev(5, "c")),
        *(Rev(6, "d", editor=HIDDEN), Rev(7, "e", summary=HIDDEN), Rev(8, "stub")),
    ]
    xml = dump(page(article), page([Rev(9, "hi")], id=2, title="Diskussion:Tern", namespace=1))
    report = import_dumps(empty, [write(xml.replace("<text>stub</text>", '<text bytes="4"/>'))])
    expected = {"no_parent": 1, "unchanged": 1, "hidden": 4, "namespace": 1}
    assert report.excluded == expected
    assert dict(empty.tasks.values_list("item__key", "state")) == {"2": "ready", "8": "waiting"}


def test_a_bad_file_changes_nothing(campaign, write):
    before = pool(campaign), Item.objects.count(), campaign.imports.count()
    more = dump(page(eventful_history(50, first=101), id=2))
    with pytest.raises(Refusal, match="cut short"):
        import_dumps(campaign, [write(more), write(more[:-300])])
    assert (pool(campaign), Item.objects.count(), campaign.imports.count()) == before


@pytest.mark.parametrize("schema", ["0.4", "0.11"])
def test_another_wikis_dump_is_refused(campaign, write, schema):
    foreign = dump(page([Rev(900, "a")], schema=schema), wiki="otherwiki", schema=schema)
    with pytest.raises(Refusal, match="this dump is from otherwiki"):
        import_dumps(campaign, [write(foreign)])


def test_an_old_dump_is_known_by_its_wikimedia_host(empty, write):
    xml = dump(page([Rev(1, "a")], schema="0.4"), schema="0.4")
    with pytest.raises(Refusal, match="from fiwiki, but the campaign is on testwiki"):
        import_dumps(empty, [write(xml.replace("testwiki.invalid", "fi.wikipedia.org"))])


def test_features_can_be_rebuilt_without_the_dump(campaign):
    for item in Item.objects.select_related("edit", "text"):
        imported = bytes(item.features)
        item.features = None
        set_features(item, feature_set_of(campaign.wiki))
        assert item.features == imported
    assert Task.objects.count() == 40
