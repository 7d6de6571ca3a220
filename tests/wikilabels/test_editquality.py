"""The real editquality and revscoring, unmodified and in an environment of their own."""

import json
import random
import subprocess
from itertools import cycle
from urllib.parse import urlsplit

import pytest

from labeling.campaigns.exports import ExportOptions, export_lines
from labeling.community import people
from labeling.judging import reviews, verdicts
from labeling.models import Campaign, Role, Task
from labeling.wikilabels import access
from tests.builders import eventful_history, listed
from tests.requirements import wikimedia_tool
from tests.volunteers import GOOD, MISTAKE, VANDALISM, exported, rev_id_of, work

VERDICT = ("damaging", "goodfaith", "auto_labeled")


def run(tool, *arguments):
    done = subprocess.run([wikimedia_tool(tool), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def verdicts_in(rows):
    """editquality leaves out what Winnow gives as null."""
    return {row["rev_id"]: tuple(row.get(name) for name in VERDICT) for row in rows}


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def test_fetch_labels_reads_a_served_site_with_the_printed_key(site, write):
    wikimedia_tool("editquality")
    site.run("new_campaign", "testwiki", "Terns")
    rows = write(lines(listed(eventful_history(20))), "labels.jsonl")
    site.run("import_labels", 1, rows, "--map", "vandalism=damaging")
    site.serve("--only=web")
    [url] = site.lines("read_key", 1)
    fetched = verdicts_in(run("editquality", "fetch_labels", url))
    assert fetched == verdicts_in(site.export())
    assert (len(fetched), fetched[3], fetched[4]) == (20, (True, None, False), (False, None, False))
    assert url.partition("key=")[2] not in site.log


def test_fetch_labels_follows_decisions_exclusions_weights_ties_and_machines(
    make_campaign, join, live_server
):
    campaign = make_campaign(60, labels_per_task=4, weighs_votes=True)
    reviewer, chance = join(campaign, "Rita", Role.REVIEWER), random.Random(1)
    answers = [GOOD, MISTAKE, VANDALISM, {"damaging": True}, {}]
    members = [reviewer, *(join(campaign, name) for name in ("Vera", "Wim", "Xavi"))]
    for member, limit in zip(members, (20, 40, 40, 45), strict=True):
        work(member, limit, answer=lambda _: chance.choice(answers))
    for task, source in zip(campaign.tasks.order_by("pk"), cycle(["proxy", "automatic"])):
        task.labels.create(campaign=campaign, source=source, answers=chance.choice(answers[:3]))
    for task in campaign.tasks.judged().order_by("pk")[:12]:
        reviews.decide_task(reviewer, task, chance.choice(answers))
    people.set_excluded(members[3], reviewer.user, True)
    campaign.memberships.filter(pk=members[1].pk).update(reliability=0.999)
    verdicts.settle_again(campaign, campaign.tasks.values_list("pk", flat=True))
    Campaign.objects.update(status="closed", is_published=True)

    url = live_server.url + urlsplit(access.address_of(campaign)).path.rstrip("/")
    rows = exported(campaign)
    assert verdicts_in(run("editquality", "fetch_labels", url)) == verdicts_in(rows)
    assert {row["label_source"] for row in rows} == {"review", "person", "proxy", "automatic"}
    assert {row["damaging"] for row in rows} == {True, False, None}


@pytest.fixture
def export(make_campaign, join, write):
    """Revision 1 is good, 2 a mistake, 3 vandalism, and 4 damaging with its intent unsure."""
    campaign = make_campaign(4)
    answers = {1: GOOD, 2: MISTAKE, 3: VANDALISM, 4: {"damaging": True}}
    Task.objects.update(data={"batch": {"name": "spring"}})
    work(join(campaign), answer=lambda task: answers[rev_id_of(task)])
    path = write(b"".join(export_lines(campaign, ExportOptions())), "export.jsonl")
    return path, exported(campaign)


def test_merge_labels_passes_an_export_through_unchanged(export):
    path, rows = export
    assert len(rows) == 4
    assert run("editquality", "merge_labels", path) == rows


def test_merge_labels_lays_an_export_over_automatic_labels(export, write):
    needs_review = {2: False, 3: True, 4: True, 8: False, 9: True}
    automatic = [{"rev_id": k, "autolabel": {"needs_review": v}} for k, v in needs_review.items()]
    merged = run("editquality", "merge_labels", export[0], write(lines(automatic), "auto.jsonl"))
    assert {row["rev_id"]: (row["damaging"], row["goodfaith"]) for row in merged} == {
        1: (False, True),
        2: (True, True),
        3: (True, False),
        4: (True, None),
        8: (False, True),
    }


def test_union_merge_observations_joins_an_export_with_other_rows(export, write):
    path, rows = export
    others = [{"rev_id": 3, "damaging": False, "batch": {"size": 5}}, {"rev_id": 9, "wp10": "B"}]
    merged = run("revscoring", "union_merge_observations", write(lines(others), "a.jsonl"), path)
    expected = {row["rev_id"]: row for row in [others[1], *rows]}
    expected[3]["batch"]["size"] = 5
    assert {row["rev_id"]: row for row in merged} == expected
    assert expected[3]["damaging"] is True
