from importlib import import_module

import pytest

from benchmarks import Missing, corpus, markdown, page, peers

PAGE = """Method.

<!-- one -->
Old.
<!-- /one -->

Meaning.

<!-- one_more -->
Kept.
<!-- /one_more -->
"""


def test_a_run_rewrites_only_its_own_part(tmp_path):
    path = tmp_path / "figures.md"
    path.write_text(PAGE)

    page.rewrite("one", "Stale.", path)
    page.rewrite("one", r"New \1 µs.", path)

    lines = path.read_text().splitlines()
    assert lines.pop(5).startswith("<sub>`one`, 20")
    assert lines == PAGE.replace("Old.", "New \\1 µs.\n").splitlines()
    assert page.names(path) == ["one", "one_more"]


@pytest.mark.parametrize("name", page.names())
def test_every_part_of_the_page_has_a_benchmark(name):
    assert callable(import_module(f"benchmarks.{name}").tables)


def test_scores_and_counts_are_written_as_the_page_shows_them():
    written = markdown.table(["", 2000, 6400], [["Ours", 0.68, 1.25], ["Theirs", 0.5]])
    assert written.splitlines() == [
        "|  | 2,000 | 6,400 |",
        "|---|---|---|",
        "| Ours | .680 | 1.250 |",
        "| Theirs | .500 |  |",
    ]


def test_sizes_become_columns_and_rows_are_matched_by_name():
    def result(*rows):
        return markdown.table(["Work", "Time", "Memory"], rows)

    small = result(["Sweep", "2 s"], ["Round", "1 s", "9 MB"])
    large = result(["Export", "3 s"], ["Round", "4 s", "10 MB"])

    assert markdown.side_by_side({"Small": small, "Large": large}).splitlines() == [
        "| Work | Small | Large |",
        "|---|---|---|",
        "| Export |  | 3 s |",
        "| Sweep | 2 s |  |",
        "| Round | 1 s, 9 MB | 4 s, 10 MB |",
    ]


def test_missing_data_and_peers_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(peers, "FOLDER", tmp_path)
    with pytest.raises(Missing, match="has no edits/rocket"):
        corpus.file("edits/rocket.*", tmp_path)
    with pytest.raises(Missing, match="peers/install label-studio"):
        peers.python("label-studio")
