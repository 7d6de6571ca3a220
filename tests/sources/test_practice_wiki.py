import hashlib
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import mwreverts
import mwxml
import pytest

from labeling.practice import WIKI_NAME, content
from labeling.practice.dump import write_dump
from labeling.practice.history import Intent, revisions


@pytest.fixture(scope="module")
def history():
    return {revision.id: revision for revision in revisions()}


@pytest.fixture(scope="module")
def dump_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("practice") / "dump.xml"
    write_dump(path)
    return path


@pytest.fixture(scope="module")
def dumped_pages(dump_path):
    with dump_path.open("rb") as file:
        dump = mwxml.Dump.from_file(file)
        assert dump.site_info.dbname == WIKI_NAME
        return [list(page) for page in dump]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_dump_is_the_same_in_every_process(dump_path, tmp_path, hash_seed):
    script = (
        "import pathlib, sys; from labeling.practice.dump import write_dump;"
        "write_dump(pathlib.Path(sys.argv[1]))"
    )
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "again.xml"],
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        check=True,
    )
    assert (tmp_path / "again.xml").read_bytes() == dump_path.read_bytes()


def test_shares_of_intents(history):
    counts = Counter(revision.intent for revision in history.values())
    assert 900 <= len(history) <= 1300
    assert 0.15 < counts[Intent.vandalism] / len(history) < 0.21
    assert 0.06 < counts[Intent.mistake] / len(history) < 0.10


def test_every_edit_changes_the_text_and_follows_its_parent(history):
    for revision in history.values():
        assert not set("«¦»$") & set(revision.text + revision.comment)
        if revision.parent_id:
            parent = history[revision.parent_id]
            assert revision.text != parent.text
            assert revision.timestamp > parent.timestamp


def test_damage_written_for_an_article_fits_it(history):
    for article in content.articles():
        texts = [revision.text for revision in history.values() if revision.title == article.title]
        for rule in content.written_rules(article.mistakes + article.vandalism):
            assert any(map(rule.fits, texts)), (article.title, rule.find)


def test_being_logged_out_does_not_give_the_answer_away(history):
    intents = [revision.intent for revision in history.values() if revision.editor.id is None]
    assert 0.3 < intents.count(Intent.good) / len(intents) < 0.7


def test_mwxml_reads_back_every_revision(history, dumped_pages):
    dumped = [revision for page in dumped_pages for revision in page]
    assert sorted(revision.id for revision in dumped) == list(history)
    for revision in dumped:
        original = history[revision.id]
        assert (revision.text or "") == original.text
        assert revision.user.text == original.editor.name
        assert revision.parent_id == original.parent_id
        assert int(revision.sha1, 36) == int(hashlib.sha1(original.text.encode()).hexdigest(), 16)


def test_reverts_mostly_hit_damage(history, dumped_pages):
    reverted = {
        revision_id
        for page in dumped_pages
        for revert in mwreverts.detect((revision.sha1, revision.id) for revision in page)
        for revision_id in revert.reverteds
    }
    damage = {revision.id for revision in history.values() if revision.intent is not Intent.good}
    assert 0.8 < len(reverted & damage) / len(reverted) < 1
    assert 0.7 < len(reverted & damage) / len(damage) < 0.95


def test_some_good_edits_are_wrongly_reverted_and_restored(history):
    summaries = content.stock().phrases["restore"]
    restorations = [revision for revision in history.values() if revision.comment in summaries]
    assert len(restorations) >= 3
    for restoration in restorations:
        revert = history[restoration.parent_id]
        original = history[revert.parent_id]
        assert (original.intent, revert.intent) == (Intent.good, Intent.mistake)
        assert restoration.text == original.text
