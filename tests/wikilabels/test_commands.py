"""`new_campaign` and `task_inserts`, called as Wiki Labels' were."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from labeling.campaigns.exports import ExportOptions, export_lines
from labeling.kinds.views import KIND_OF_VIEW
from labeling.models import Campaign, Form, Task

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def create(form="damaging_and_goodfaith", view="DiffToPrevious", *flags):
    out, err = run("new_campaign", "testwiki", "Terns", form, view, 2, 10, *flags)
    return json.loads(out), err


def exported(campaign_id):
    lines = b"".join(export_lines(Campaign.objects.get(pk=campaign_id), ExportOptions(all=True)))
    return [json.loads(line) for line in lines.splitlines()]


def test_the_row_has_wiki_labels_columns_and_winnows():
    row, err = create("wp10", "PageAsOfRevision", "--info-url=https://a.example/", "--config=dir")
    campaign = Campaign.objects.get()
    assert row == {
        "id": campaign.pk,
        "wiki": "testwiki",
        "name": "Terns",
        "form": "wp10",
        "view": "PageAsOfRevision",
        "info_url": "https://a.example/",
        "active": True,
        "labels_per_task": 2,
        "tasks_per_assignment": 10,
        "created": campaign.created_at.timestamp(),
        "strategy": campaign.strategy,
        "model": campaign.model,
        "families": [],
    }
    assert err.startswith("--config is ignored")


@pytest.mark.parametrize(("view", "kind"), [*KIND_OF_VIEW.items(), ("Mine", "page")])
def test_the_view_sets_the_kind(view, kind):
    row, err = create("toxicity", view)
    assert (row["view"], Campaign.objects.get().kind) == (view, kind)
    assert ("raw data" in err) == (view == "Mine")


def test_a_forms_defects_go_to_standard_error(corpus):
    row, err = create(corpus / "wikilabels/forms/draft_notability.yaml")
    assert (row["form"], len(err.splitlines())) == ("draft_notability", 3)


def test_a_repeated_name_fails_unless_it_is_forced():
    create()
    with pytest.raises(CommandError, match="already has this name"):
        create()
    create("wp10", "View", "--force")
    assert (Campaign.objects.count(), Form.objects.count()) == (2, 2)


def test_an_unknown_campaign_fails(write):
    with pytest.raises(CommandError, match="no campaign 99"):
        run("task_inserts", 99, write('{"rev_id": 1}', "tasks.json"))


def test_one_bad_line_adds_no_task(write):
    lines = [json.dumps({"rev_id": n}) for n in range(1, 6001)] + ['{"rev_id": NULL}']
    with pytest.raises(CommandError, match="line 6001"):
        run("task_inserts", create()[0]["id"], write("\n".join(lines), "tasks.json"))
    assert not Task.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_real_lists_keys_come_back_unchanged(corpus):
    path = corpus / "wikilabels/files/cswiki.revisions_for_review.5k_2016.json"
    campaign_id = create()[0]["id"]
    assert "--config is ignored" in run("task_inserts", campaign_id, path, "--config", "dir")[1]
    given = {row["rev_id"]: row for row in map(json.loads, path.read_text().splitlines())}
    back = {row["rev_id"]: row for row in exported(campaign_id)}
    assert {n: {key: back[n][key] for key in given[n]} for n in back} == given


def test_a_real_list_that_is_not_json_is_refused_by_its_line(corpus):
    path = corpus / "wikilabels/files/arwiki.revisions_for_review.5k_2016.json"
    with pytest.raises(CommandError, match=r"line 1\b"):
        run("task_inserts", create()[0]["id"], path)
