"""What Winnow does unasked: retraining after an upgrade, and pruning."""

import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from labeling import jobs
from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.imports.lists import import_labels
from labeling.kinds.views import kind_of_view
from labeling.learning import rounds, schedule
from labeling.learning.rounds import run_round_now
from labeling.learning.scoring import current_model
from labeling.models import (
    Campaign,
    Invitation,
    Item,
    Job,
    Label,
    RevertPrior,
    Round,
    RoundModel,
    SignInFailure,
    SignInLink,
)
from learner import storage
from tests.builders import is_vandalism
from tests.volunteers import exported, work

pytestmark = pytest.mark.django_db(transaction=True)

ROWS = {
    "DiffToPrevious": lambda n: {"rev_id": n},
    "MultiDiffToPrevious": lambda n: {"rev_ids": [n]},
    "Message": lambda n: {"id": n, "text": f"{'Go away' if is_vandalism(n) else 'Thanks'} {n}"},
    "Newcomer": lambda n: {"id": n, "scores": [0.6 * is_vandalism(n) + n / 100]},
    "View": lambda n: {"id": n, "sections": n % 5},
}


@pytest.fixture
def worker(monkeypatch):
    """Sweeps, and runs the rounds that were sent."""
    sent = []
    monkeypatch.setattr(schedule.app, "send_task", lambda name, ids, **_: sent.append((name, ids)))

    def worker():
        sent.clear()
        jobs.sweep()
        return [jobs.retrain(*ids)["status"] for name, ids in sent.copy() if name == "retrain"]

    return worker


@pytest.mark.parametrize("view", ROWS)
def test_an_upgrade_retrains_even_a_closed_campaign(campaign, write, worker, monkeypatch, view):
    Campaign.objects.update(round_due_at=None)
    closed = create_campaign(wiki="testwiki", name="Old", view=view, kind=kind_of_view(view))
    rows = [ROWS[view](n) | {"damaging": is_vandalism(n)} for n in range(2, 30)]
    import_labels(closed, [write(json.dumps(rows), "rows.json")])
    run_round_now(closed)
    Campaign.objects.update(status="closed")
    items = Item.objects.filter(tasks__campaign=closed)
    stored_labels = Label.objects.order_by("pk")
    features, labels = dict(items.values_list("pk", "features")), list(stored_labels.values())
    assert worker() == []

    monkeypatch.setattr(storage, "VERSION", "1-sklearn-99")
    with pytest.raises(Refusal, match="being trained"):
        current_model(closed, may_train=False)
    assert (worker(), worker()) == (["finished"], [])

    items.update(features=b"", features_version="older")
    RoundModel.objects.update(version=f"older/{storage.VERSION}")
    assert (worker(), worker()) == (["finished"], [])
    assert dict(items.values_list("pk", "features")) == features
    assert "damaging" in current_model(closed, may_train=False).models
    assert list(stored_labels.values()) == labels


def test_a_retraining_that_fails_is_tried_hourly(campaign, worker, monkeypatch):
    run_round_now(campaign)
    RoundModel.objects.update(version="older")
    monkeypatch.setattr(rounds, "learn", lambda *_, **__: 1 / 0)
    assert (worker(), worker()) == (["failed"], [])
    Round.objects.update(ended_at=timezone.now() - timedelta(hours=2))
    assert worker() == ["failed"]


def test_pruning_takes_only_what_is_spent(campaign, volunteer):
    past, future = (timezone.now() + timedelta(days=days) for days in (-31, 1))
    campaign.rounds.create(number=1, status="failed", locked_until=past, ended_at=past)
    for _ in range(2):
        run_round_now(campaign)
        work(volunteer, 8)
    campaign.rounds.create(number=4, status="abandoned", locked_until=past, ended_at=past)
    Round.objects.update(ended_at=past)
    unused = {"wiki": campaign.wiki, "edits": 0, "reverted": 0, "is_trained": False, "words": {}}
    for stamp in ("passed over", "newest"):
        RevertPrior.objects.create(stamp=stamp, **unused)
    for status in ("finished", "active", "failed", "finished"):
        campaign.jobs.create(kind="wiki", arguments={}, status=status, created_at=past)
    for moment in (past, future):
        Session.objects.create(session_key=str(moment.date()), expire_date=moment)
        Invitation.objects.issue(campaign=campaign, expires_at=moment)
        SignInLink.objects.issue(user=volunteer.user, expires_at=moment)
        SignInFailure.objects.create(digest="x", created_at=moment)
    before = exported(campaign)

    jobs.prune()
    assert exported(campaign) == before
    assert sorted(campaign.rounds.values_list("number", flat=True)) == [2, 3, 4]
    assert {prior.stamp for prior in RevertPrior.objects.all()} == {
        RoundModel.objects.get().prior.stamp,
        "newest",
    }
    assert [job.status for job in Job.objects.order_by("pk")] == ["active", "finished"]
    assert Session.objects.get().expire_date == SignInFailure.objects.get().created_at == future
    assert Invitation.objects.get().expires_at == SignInLink.objects.get().expires_at == future
