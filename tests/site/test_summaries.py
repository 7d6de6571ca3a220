"""What a large campaign's pages read from the last round, and the other short cuts for size."""

import csv
import io
from collections import Counter
from datetime import UTC, datetime
from itertools import chain

import pytest
from django.urls import reverse

from labeling.campaigns import summaries
from labeling.campaigns.counts import count_days, count_results
from labeling.campaigns.exports import ExportOptions, export_csv
from labeling.campaigns.setup import configure
from labeling.community import people
from labeling.community.activity import activities
from labeling.judging import queue
from labeling.judging.standings import update_standings
from labeling.learning.publishing import datasheet
from labeling.learning.rounds import run_round_now
from labeling.learning.summing import keep_summaries
from tests.builders import START
from tests.volunteers import exported, work


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(summaries, "MANY", 3)


def sums(campaign):
    return (
        count_results(campaign),
        activities(campaign, campaign.memberships.all()),
        datasheet(campaign),
        summaries.summary(campaign, count_days),
    )


def test_a_large_campaigns_sums_stand_until_they_are_kept_again(large, campaign, volunteer):
    work(volunteer, 6)
    live = sums(campaign)
    keep_summaries(campaign)
    work(volunteer, 2)
    assert sums(campaign) == live
    campaign.labels.update(created_at=START)
    keep_summaries(campaign)
    assert count_results(campaign).labelled == 8
    assert summaries.summary(campaign, count_days) == [(START.date(), 8)]


def test_a_small_campaigns_sums_are_as_of_now(large, campaign, volunteer):
    work(volunteer, 3)
    keep_summaries(campaign)
    work(volunteer, 1)
    assert count_results(campaign).labelled == 4


def test_a_sum_of_another_shape_is_worked_out_again(large, campaign, volunteer):
    work(volunteer, 5)
    keep_summaries(campaign)
    campaign.summaries.update(content='{"other": 1}')
    assert count_results(campaign).labelled == 5


def test_exclusion_settles_some_tasks_at_once_and_standings_the_rest(
    campaign, volunteer, admin, monkeypatch
):
    monkeypatch.setattr(people, "SETTLED_AT_ONCE", 4)
    done = work(volunteer, 6)
    people.set_excluded(volunteer, admin.user, True)
    tasks = campaign.tasks.filter(pk__in=done)
    assert tasks.filter(verdict__isnull=True, vote_count=0, vacancies=1).count() == 4
    update_standings(campaign)
    assert tasks.open().count() == 6


def test_members_come_a_page_at_a_time(campaign, admin, join, client_of):
    last = [join(campaign, f"Vera {number}") for number in range(50)][-1]
    client, url = client_of(admin), reverse("people", args=[campaign.pk])
    assert "Vera 49" not in client.get(url).text
    response = client.post(f"{url}?page=2", {"action": "exclude", "id": last.pk}, follow=True)
    assert [each.member.is_excluded for each in response.context["activities"]] == [True]


@pytest.mark.parametrize("microsecond", [0, 120_000, 123_456])
def test_a_votes_time_is_exported_exactly(campaign, volunteer, microsecond):
    work(volunteer, 1)
    moment = datetime(2020, 5, 6, 7, 8, 0, microsecond, UTC)
    campaign.labels.update(created_at=moment)
    [row] = exported(campaign, votes=True)
    assert datetime.fromisoformat(row["votes"][0]["timestamp"]) == moment


def test_a_key_of_the_last_batch_gets_a_column(campaign, monkeypatch):
    monkeypatch.setattr("labeling.support.database.STREAMED_ROWS", 7)
    campaign.tasks.filter(pk=campaign.tasks.latest("pk").pk).update(data={"late": "=1"})
    text = b"".join(export_csv(campaign, ExportOptions(all=True))).decode("utf-8-sig")
    cells = [row["late"] for row in csv.DictReader(io.StringIO(text))]
    assert cells == [""] * (campaign.tasks.count() - 1) + ["'=1"]


def test_a_round_keeps_the_sums(large, campaign, volunteer):
    work(volunteer, 6)
    run_round_now(campaign)
    work(volunteer, 2)
    assert count_results(campaign).labelled == 6


@pytest.mark.parametrize(("before", "after"), [(3, 1), (1, 3)])
def test_untouched_tasks_follow_a_change_of_labels_per_task(make_campaign, join, before, after):
    campaign = make_campaign(5, labels_per_task=before)
    configure(campaign, labels_per_task=after)
    hands = [queue.deal(join(campaign, f"Vera {number}")) for number in range(4)]
    assert Counter(chain(*hands)) == {task.pk: after for task in campaign.tasks.all()}
