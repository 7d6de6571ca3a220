"""tests/releases holds a small site of each released schema, and what its campaigns exported."""

import json
import lzma

import pytest

from tests.requirements import ROOT

FOLDER = ROOT / "tests/releases"
RELEASES = sorted(FOLDER.glob("*.sqlite3.xz"))


def exported_then(path):
    lines = (FOLDER / f"{path.name.partition('.')[0]}.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


def unpack(site, packed=RELEASES[-1]):
    """Gives the site that release's database, and returns what it exported then."""
    home = site.folder / "home"
    home.mkdir()
    (home / "winnow.sqlite3").write_bytes(lzma.decompress(packed.read_bytes()))
    site.env["DATABASE_URL"] = ""
    return exported_then(packed)


def exported_now(site):
    campaigns = range(1, site.count("labeling_campaign") + 1)
    options = ("--all", "--votes", "--text")
    return [json.loads(line) for pk in campaigns for line in site.lines("export", pk, *options)]


@pytest.mark.parametrize("packed", RELEASES, ids=lambda path: path.name)
def test_a_released_database_opens_whole_and_goes_on_learning(site, packed):
    then = unpack(site, packed)

    assert exported_now(site) == then
    scored = site.run("score", 1, "-", input=json.dumps({"rev_id": then[0]["rev_id"]}).encode())
    assert json.loads(scored.stdout)["probability"].keys() == {"damaging", "goodfaith"}
    assert b"labelled tasks" in site.run("train", 1).stderr
    votes = [row["votes"] for row in site.export("--all", "--votes")]
    assert votes == [row["votes"] for row in then[: len(votes)]]


@pytest.mark.parametrize("backup", sorted(FOLDER.glob("*.backup")), ids=lambda path: path.name)
def test_a_released_backup_restores_whole(site, backup):
    site.run("restore", backup)
    assert exported_now(site) == exported_then(backup)
