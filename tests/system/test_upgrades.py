"""tests/releases holds a small database made by each released schema, and what it exported."""

import json
import lzma

import pytest

from tests.requirements import ROOT

RELEASES = sorted(ROOT.glob("tests/releases/*.sqlite3.xz"))


@pytest.mark.parametrize("packed", RELEASES, ids=lambda path: path.name)
def test_a_released_database_opens_whole_and_goes_on_learning(site, packed):
    home = site.folder / "home"
    home.mkdir()
    (home / "winnow.sqlite3").write_bytes(lzma.decompress(packed.read_bytes()))
    site.env["DATABASE_URL"] = ""
    exported = packed.with_name(packed.name.replace(".sqlite3.xz", ".jsonl"))
    then = [json.loads(line) for line in exported.read_text().splitlines()]

    assert site.export("--all", "--votes", "--text") == then
    scored = site.run("score", 1, "-", input=json.dumps({"rev_id": then[0]["rev_id"]}).encode())
    assert json.loads(scored.stdout)["probability"].keys() == {"damaging", "goodfaith"}
    assert b"labelled tasks" in site.run("train", 1).stderr
    votes = [row["votes"] for row in site.export("--all", "--votes")]
    assert votes == [row["votes"] for row in then]
