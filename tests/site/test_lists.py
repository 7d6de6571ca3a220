import csv
import io
import json

import pytest

from labeling.campaigns.exports import ExportOptions, export_csv
from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.imports.approvals import import_approvals
from labeling.imports.dumps import import_dumps
from labeling.imports.lists import import_labels, import_tasks
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign, Label, Task
from labeling.sources.dumps import read_site
from labeling.sources.files import read_rows
from labeling.sources.merging import merge
from labeling.sources.sampling import PoolRules
from tests.builders import Rev, dump, eventful_history, listed, page
from tests.volunteers import GOOD, exported, work


def test_listed_edits_are_served_and_their_keys_come_back(make_campaign, write, join):
    campaign = make_campaign(0)
    rows = [row | {"note": {"by": "é"}} for row in listed(eventful_history(12))]
    path = write(json.dumps(rows + rows[:2]))
    assert [import_tasks(campaign, [path]).added for _ in range(2)] == [12, 0]
    assert len(work(join(campaign))) == 12
    assert {(json.dumps(r["note"]), r["pool_probability"]) for r in exported(campaign)} == {
        (json.dumps({"by": "é"}), None)
    }


def test_machine_labels_train_only_when_turned_on_and_never_audit(make_campaign, write, join):
    campaign = make_campaign(40)
    rows = listed(eventful_history(40)) + listed(eventful_history(30, first=101))
    path = write(json.dumps(rows))
    import_labels(campaign, [path], renames={"vandalism": "damaging"}, source="proxy")
    assert Label.objects.count() == 70
    assert {(r["label_source"], r["auto_labeled"]) for r in exported(campaign)} == {("proxy", True)}
    assert {r["split"] for r in exported(campaign)} == {"train", "unused"}
    assert run_round_now(campaign).tasks_trained_on == 0
    Campaign.objects.update(extra_sources=["proxy"])
    assert run_round_now(campaign).tasks_trained_on == Task.objects.filter(split="train").count()

    assert len(work(join(campaign), answer=lambda _: GOOD)) == 40
    assert {r["label_source"] for r in exported(campaign) if r["rev_id"] < 100} == {"person"}


def test_a_persons_and_a_machines_label_in_one_file_stay_apart(make_campaign, write):
    campaign = make_campaign(0)
    import_labels(campaign, [write("rev_id,damaging,label_source\n6,0,proxy\n6,1,\n")])
    [row] = exported(campaign, votes=True)
    assert (row["damaging"], row["label_source"], len(row["votes"])) == (True, "imported", 2)


def test_a_sample_takes_in_edits_that_had_only_a_machines_label(make_campaign, write, join):
    campaign = make_campaign(0)
    path = write(json.dumps(listed(eventful_history(40))))
    import_labels(campaign, [path], renames={"vandalism": "damaging"}, source="proxy")
    import_dumps(campaign, [write(dump(page(eventful_history(40))))])
    assert set(Task.objects.values_list("split", "pool_probability")) == {
        ("train", 1),
        ("audit", 1),
    }
    assert len(work(join(campaign))) == 40


def test_a_label_from_a_file_leaves_a_sampled_task_its_probability(make_campaign, write):
    campaign = make_campaign(100, rules=PoolRules(size=60))
    before = dict(Task.objects.values_list("item__key", "pool_probability"))
    import_labels(campaign, [write("rev_id,damaging\n" + "".join(f"{key},0\n" for key in before))])
    assert dict(Task.objects.values_list("item__key", "pool_probability")) == before


@pytest.mark.parametrize(
    "content",
    [
        "rev_id,parent_id,previous_stable_id\n2,1,1\n5,4,2\n",
        "log_action,log_params,rev_parent_id\n"
        'approve,"a:2:{i:0;i:2;i:1;s:1:""1"";}",1\n'
        'approve,"5\n2",4\n',
    ],
)
def test_approvals_from_a_file(make_campaign, write, content):
    campaign = make_campaign(0)
    import_approvals(campaign, [write(content)])
    assert [(row["rev_id"], row["label_source"]) for row in exported(campaign)] == [(2, "proxy")]


def test_approvals_that_may_cover_chains_are_refused(make_campaign, write):
    with pytest.raises(Refusal, match="line 1: there is no previous_stable_id"):
        import_approvals(make_campaign(0), [write('{"rev_id": 2, "approved": true}')])


def test_csv_is_safe_in_a_spreadsheet_and_can_be_imported_again(make_campaign, join, write):
    campaign = make_campaign([Rev(1, "=1+1", "@Ada", ' -2;=cmd|"x"'), Rev(2, "=1+1 é")])
    work(join(campaign), answer=lambda _: {"damaging": False})
    content = b"".join(export_csv(campaign, ExportOptions(text=True)))
    row = next(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row[key] for key in ("added_text", "user", "comment", "damaging", "goodfaith")] == [
        *("'=1+1", "'@Ada", '\' -2;=cmd|"x"', "false", ""),
    ]
    again = make_campaign(0)
    import_labels(again, [write(content)])
    assert [(r["rev_id"], r["damaging"], r["goodfaith"]) for r in exported(again)] == [
        (1, False, None),
        (2, False, None),
    ]


def test_merging_is_a_union_in_which_later_values_win(write):
    first = '{"rev_id": 1, "damaging": true, "a": {"x": 1, "y": [1]}, "b": 1, "cache": "x"}'
    first += '\n{"rev_id": 2}'
    second = '{"rev_id": 3}\n{"rev_id": "1", "a": {"y": [2]}, "b": null}'
    third = "rev_id;Damaging;minor;note\n1;0;;\n2;YES;1;007\n"
    rows = (row for text in (first, second, third) for row in read_rows(write(text)))
    merged, [conflict] = merge(rows, id_column="rev_id", labels=["damaging"])
    assert merged == [
        {"rev_id": 1, "damaging": False, "a": {"x": 1, "y": [2]}, "b": None},
        {"rev_id": 2, "damaging": True, "minor": True, "note": "007"},
        {"rev_id": 3},
    ]
    assert conflict.endswith("line 2: damaging of 1 was True, and is now False.")


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("enwiki-20140102.tiny.xml.gz", 105),
        ("enwiki-20180220-stub-meta-history.head.xml.gz", None),
        ("hindi_test.xml", None),
        ("simplewiki-suppressed.xml", 0),
        ("wikitrust-wiki_00023.xml", None),
    ],
)
def test_real_dumps_import(db, corpus, name, added):
    path = corpus / "dumps" / name
    report = import_dumps(create_campaign(wiki=read_site(path).wiki_name, name="Real"), [path])
    assert report.added == Task.objects.count()
    assert report.added > 0 if added is None else report.added == added
    assert Task.objects.filter(state="waiting").exists() == ("stub" in name)
