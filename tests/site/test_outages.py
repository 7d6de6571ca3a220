"""Work in the background outlasts a database that goes away, and makes room for labels."""

import time
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone

from labeling import jobs
from labeling.imports import lists, requests
from labeling.imports.running import run_job
from labeling.judging import queue
from labeling.learning import rounds, schedule
from labeling.learning.trials import run_claimed
from labeling.models import Comparison, Job, Round
from labeling.support import locks
from tests.volunteers import work
from tests.waiting import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    sent = []
    monkeypatch.setattr(schedule.app, "send_task", lambda name, ids, **_: sent.append(name))
    return sent


def cut_off(*_, **__):
    raise OperationalError("server closed the connection unexpectedly")


def test_a_lock_is_renewed_again_after_an_outage(campaign, monkeypatch):
    class Flaky(QuerySet):
        attempts = 0

        def update(self, **changes):
            self.attempts += 1
            return cut_off() if self.attempts == 1 else super().update(**changes)

    monkeypatch.setattr(locks, "LOCK_TIME", timedelta(seconds=0.3))
    job = campaign.jobs.create(kind=Job.Kind.TEXTS, arguments={})
    with locks.lock_kept(Flaky(Job)):
        wait_for(lambda: Job.objects.get().locked_until > job.locked_until)


def test_an_upload_that_meets_an_outage_is_kept_and_finished_later(campaign, monkeypatch, sent):
    job = requests.upload(campaign, "ids.csv", [b"901\n902\n"])
    with monkeypatch.context() as patch:
        patch.setattr(lists, "_add", cut_off)
        with pytest.raises(OperationalError):
            run_job(job.pk)
    sent.clear()
    Job.objects.update(locked_until=timezone.now())
    jobs.sweep()
    assert "import" in sent
    assert run_job(job.pk).endswith("Tasks added: 2.")


def test_an_import_stopped_from_the_keyboard_is_not_resumed(campaign, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(lists, "_add", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_job(requests.upload(campaign, "ids.csv", [b"901\n"]).pk)
    assert Job.objects.get().status == "cancelled"


def test_a_round_that_meets_an_outage_runs_again_with_no_new_label(volunteer, monkeypatch, sent):
    work(volunteer, 3)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "learn", cut_off)
        with pytest.raises(OperationalError):
            rounds.run_round(volunteer.campaign)
    sent.clear()
    Round.objects.update(locked_until=timezone.now())
    jobs.sweep()
    assert sent == ["retrain"]


def test_a_comparison_that_meets_an_outage_has_not_ended(campaign):
    Comparison.objects.create(campaign=campaign)
    with pytest.raises(OperationalError):
        run_claimed(Comparison.objects.all(), "points", cut_off)
    assert Comparison.objects.values_list("ended_at", "error").get() == (None, "")


def test_on_sqlite_an_import_pauses_between_batches_only_while_someone_labels(
    campaign, volunteer, write, monkeypatch
):
    holds_lock = []
    monkeypatch.setattr(lists, "ROWS_PER_TURN", 2)
    clock = Mock(wraps=time, sleep=lambda _: holds_lock.append(connection.in_atomic_block))
    monkeypatch.setattr(locks, "time", clock)  # Other threads' sleeps are not to be counted.
    lists.import_tasks(campaign, [write("901\n902\n903\n", "alone.csv")])
    assert holds_lock == []
    queue.deal(volunteer)
    lists.import_tasks(campaign, [write("904\n905\n906\n", "in-company.csv")])
    assert holds_lock == ([False] * 3 if connection.vendor == "sqlite" else [])
