import numpy as np
import pytest

from labeling.errors import Refusal
from labeling.imports.dumps import import_dumps
from labeling.imports.lists import import_labels
from labeling.judging import queue
from labeling.learning import priors
from labeling.learning.rounds import run_round_now
from labeling.learning.scoring import current_model, score_rows
from labeling.models import Edit, Item, Label, Task
from labeling.sources.files import read_rows
from labeling.sources.sampling import PoolRules
from labeling.store.features import feature_set_of
from tests.builders import Rev, dump, eventful_history, is_vandalism, listed, page
from tests.volunteers import GOOD, exported, work

RENAMES = {"vandalism": "damaging"}


@pytest.fixture
def empty(make_campaign):
    return make_campaign(0)


def test_seed_labels_all_train_and_are_never_served(empty, write_rows, join):
    path = write_rows(row | {"batch": "a"} for row in listed(eventful_history(60)))
    assert import_labels(empty, [path], renames=RENAMES).labelled == 60
    assert import_labels(empty, [path], renames=RENAMES).labelled == 0
    assert run_round_now(empty).tasks_trained_on == 60
    assert queue.deal(join(empty)) == []
    expected = {"rev_id": 3, "damaging": True, "goodfaith": None, "label_source": "imported"}
    assert exported(empty)[2].items() >= (expected | {"split": "train", "batch": "a"}).items()


def test_a_random_sample_keeps_its_audit_partition(empty, write_rows):
    path = write_rows(listed(eventful_history(60)))
    import_labels(empty, [path], renames=RENAMES, random_sample=True)
    audited = [row for row in exported(empty) if row["split"] == "audit"]
    assert len(audited) == Item.objects.filter(in_audit_partition=True).count() > 0
    assert {row["weight"] for row in audited} == {5}
    assert run_round_now(empty).tasks_trained_on == 60 - len(audited)


def test_a_seed_takes_a_pooled_edit_out_of_the_audit_frame(campaign, write):
    task = campaign.tasks.filter(split="audit").first()
    import_labels(campaign, [write(f"rev_id;Damaging\n{task.item.key};YES\n")])
    task.refresh_from_db()
    assert (task.split, task.vacancies, task.verdict["damaging"]) == ("train", 0, True)


def test_a_second_file_corrects_and_adds_to_the_first_but_people_prevail(
    campaign, volunteer, write
):
    [task_id] = work(volunteer, 1, lambda _: GOOD)
    judged = Task.objects.get(pk=task_id).item.key
    import_labels(campaign, [write(f"rev_id,damaging\n999,0\n{judged},1\n")])
    import_labels(campaign, [write("rev_id,goodfaith\n999,0\n")])
    rows = {str(row["rev_id"]): (row["damaging"], row["goodfaith"]) for row in exported(campaign)}
    assert rows == {"999": (False, False), judged: (False, True)}


def test_automatic_labels_stay_automatic_and_do_not_train(empty, write_rows):
    import_labels(
        empty,
        [write_rows(r | {"auto_labeled": True} for r in listed([Rev(1, "a")]))],
        renames=RENAMES,
    )
    [row] = exported(empty)
    assert (row["auto_labeled"], row["label_source"]) == (True, "automatic")
    assert run_round_now(empty).tasks_trained_on == 0


@pytest.mark.parametrize(
    ("content", "renames", "message"),
    [
        ("rev_id,damaging\n1,1\n2,perhaps\n", {}, "line 3"),
        ("rev_id,damaging\n1,1\n1,0\n", {}, "line 3: rev_id 1 has another answer"),
        ("rev_id,damaging,wiki\n1,1,fiwiki\n", {}, "line 2: this edit is from fiwiki"),
        ("rev_id,vandalism\n1,1\n", {}, "--map"),
        ("rev_id,vandalism\n1,1\n", {"vandalism": "bad"}, "no question “bad”"),
    ],
)
def test_a_bad_file_changes_nothing(empty, write, content, renames, message):
    with pytest.raises(Refusal, match=message):
        import_labels(empty, [write(content)], renames=renames)
    assert (Item.objects.count(), Label.objects.count(), empty.imports.count()) == (0, 0, 0)


def test_a_bare_id_waits_until_a_dump_brings_its_text(empty, write):
    import_labels(empty, [write("rev_id,damaging\n3,1\n")])
    assert (Task.objects.get().state, run_round_now(empty).tasks_trained_on) == ("waiting", 0)
    import_dumps(empty, [write(dump(page(eventful_history(5))))])
    assert run_round_now(empty).tasks_trained_on == 1


def scores(campaign, path):
    return {row["rev_id"]: row["probability"] for row in score_rows(campaign, read_rows(path))}


def test_with_no_labels_the_prior_scores_both_questions(make_campaign, write_rows):
    campaign = make_campaign(300)
    found = scores(campaign, write_rows(listed(eventful_history(20, first=1001))[1:]))
    for rev_id, probability in found.items():
        assert (probability["damaging"] > 0.5) == is_vandalism(rev_id)
        assert probability["damaging"] + probability["goodfaith"] == pytest.approx(1)


def test_score_needs_a_model_and_a_text(empty, make_campaign, write):
    with pytest.raises(Refusal, match="no model yet"):
        current_model(empty)
    campaign = make_campaign(300)
    assert list(scores(campaign, write("3\n5\n"))) == [3, 5]
    with pytest.raises(Refusal, match="line 2: rev_id 9999 has no text"):
        scores(campaign, write("3\n9999\n"))


def test_the_prior_never_learns_from_the_audit_partition(make_campaign):
    wiki = make_campaign(100).wiki
    _, history = priors.load_history(wiki, feature_set_of(wiki))
    trainable = Item.objects.filter(in_audit_partition=False).values_list("edit__rev_id", flat=True)
    assert sorted(history.table.places["id"]) == sorted(trainable)
    assert len(trainable) < 100


def stored_features(campaign, rev_ids):
    items = campaign.wiki.items.filter(edit__rev_id__in=rev_ids).order_by("edit__rev_id")
    return feature_set_of(campaign.wiki).table(items.values_list("features", flat=True))


def test_a_feature_has_the_same_value_by_dump_and_by_file(make_campaign, write_rows):
    campaign = make_campaign(0, families=["reputation", "stylometry", "ngrams", "compression"])
    rows = listed(eventful_history(30))
    import_labels(campaign, [write_rows(rows)], renames=RENAMES)
    by_file = stored_features(campaign, range(31))
    by_dump = stored_features(make_campaign(30), range(31))
    supplied = ~np.isnan(by_file.values)
    assert (by_file.values[supplied] == by_dump.values[supplied]).all()
    assert (by_file.tokens.indices == by_dump.tokens.indices).all()
    assert np.isnan(by_file.column("editor_edits")).all()
    assert not np.isnan(by_dump.column("editor_edits")).any()


def test_later_history_and_an_edits_own_revert_leave_its_features_alone(make_campaign, write):
    campaign = make_campaign(0, families=["reputation"])
    revisions = eventful_history(300)
    import_dumps(campaign, [write(dump(page(revisions[:203])))])
    frozen = priors.load(priors.current_prior(campaign.wiki, feature_set_of(campaign.wiki)))
    before = frozen.extend(stored_features(campaign, range(204)))
    assert not Edit.objects.get(rev_id=203).reverted_for_damage

    Task.objects.all().delete()
    Item.objects.all().delete()
    import_dumps(campaign, [write(dump(page(revisions)))])
    assert Edit.objects.get(rev_id=203).reverted_for_damage
    after = frozen.extend(stored_features(campaign, range(204)))
    np.testing.assert_array_equal(before.values, after.values)


def test_the_age_of_removed_text(make_campaign):
    texts = [
        "Old fact. ",
        "Old fact. A",
        "Old fact. A B",
        "Old fact. A B POOP",
        "Old fact. A B",
        " A B",
    ]
    make_campaign([Rev(number, text) for number, text in enumerate(texts, 1)])
    ages = Edit.objects.order_by("rev_id").values_list("removed_age", flat=True)
    assert list(ages) == [0, 0, 0, 0, 1, 5]


def test_consecutive_edits_can_be_merged_into_one_task(make_campaign):
    revisions = [Rev(1, "a"), Rev(2, "a P", "Val"), Rev(3, "a P Q", "Val"), Rev(4, "a")]
    merged = make_campaign(revisions, rules=PoolRules(merge_consecutive=True))
    rows = exported(merged, all=True, text=True)
    assert [row["rev_id"] for row in rows] == [1, 3, 4]
    expected = {
        "parent_id": 1,
        "merged_edits": 2,
        "added_text": " P Q",
        "reverted_for_damage": True,
    }
    assert rows[1].items() >= expected.items()
    assert exported(make_campaign(revisions), all=True, text=True)[2]["added_text"] == " Q"
