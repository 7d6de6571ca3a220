import pytest

from labeling.errors import Refusal
from labeling.sources.files import is_feature_table, read_edits, read_feature_table, read_rows


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("cswiki.revisions_for_review.5k_2016.json", 5_000),
        ("enwiki.rev_damaging.20k_2015.tsv", 20_000),
        ("enwiki.rev_reverted.20k_2015.tsv.bz2", 19_868),
        ("enwiktionary.revisions_for_review.5k_2016.json", 5_000),
        ("fiwiki.flaggedrevs_autolabeled_unreverted.210k_2017.json.bz2", 204_160),
    ],
)
def test_wiki_labels_lists(corpus, name, count):
    assert sum(1 for _ in read_edits(corpus / "wikilabels/files" / name)) == count


def test_sessions_are_rows_but_not_edits(corpus):
    path = corpus / "wikilabels/files/enwiki.human_labeled_sessions.2k_2018.json"
    assert all(row.integer("user_id") and row.get("rev_ids") for row in read_rows(path))
    with pytest.raises(Refusal, match="there is no rev_id"):
        next(read_edits(path))


def test_invalid_json_is_refused_at_its_first_line(corpus):
    with pytest.raises(Refusal, match="line 1: this is not valid JSON"):
        next(read_rows(corpus / "wikilabels/files/arwiki.revisions_for_review.5k_2016.json"))


@pytest.mark.parametrize(
    ("name", "count", "vandalism"),
    [("rocket", 1_210, 509), ("pan10-words", 4_685, 2_357), ("wvc07-lines", 479, 228)],
)
def test_labelled_edits(corpus, name, count, vandalism):
    path = corpus / f"edits/{name}.jsonl.xz"
    answers = [edit.row.boolean("vandalism") for edit in read_edits(path)]
    assert (len(answers), sum(answers), is_feature_table(path)) == (count, vandalism, False)


def test_feature_tables(corpus):
    table = read_feature_table(corpus / "tables/pan10-features.csv.xz", label="vandalism")
    assert (len(table.ids), len(table.names), sum(table.labels)) == (32_439, 27, 2_394)
    unlabelled = read_rows(corpus / "tables/rocket-revscoring-features.csv.xz")
    assert [len(row.values) for row in unlabelled] == [81] * 1_210
