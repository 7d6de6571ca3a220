from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from labeling.errors import Refusal
from labeling.judging import queue
from labeling.judging.labels import save_label, skip
from labeling.judging.queue import HAND_SIZE, Idle
from labeling.models import Assignment, Campaign, Label, Membership, Task
from tests.volunteers import GOOD, VANDALISM, work


def expire(member):
    past = timezone.now() - timedelta(seconds=1)
    Assignment.objects.filter(user=member.user).update(expires_at=past)


def test_two_tabs_share_leases_and_two_people_do_not(campaign, volunteer, join):
    hand = queue.deal(volunteer)
    assert len(hand) == HAND_SIZE
    assert queue.deal(Membership.objects.get(pk=volunteer.pk)) == hand
    assert not set(hand) & set(queue.deal(join(campaign, "Wim")))


def test_every_task_can_be_labelled_once(campaign, volunteer):
    assert sorted(work(volunteer)) == sorted(campaign.tasks.values_list("pk", flat=True))
    assert queue.explain_idle(volunteer) == Idle.COMPLETE


@pytest.mark.parametrize("share", [0, 1])
def test_when_one_partition_runs_out_the_other_is_served(make_campaign, join, share):
    served = work(join(make_campaign(100, audit_share=share)))
    splits = [Task.objects.get(pk=pk).split for pk in served]
    assert len(splits) == 100
    places = [at for at, split in enumerate(splits) if split == ("audit" if share else "train")]
    assert places[-1] < len(places) + HAND_SIZE < 100  # The last hand of them is shuffled.


def test_overlap_goes_to_different_people(make_campaign, join):
    campaign = make_campaign(10, labels_per_task=2)
    vera, wim, xia = (join(campaign, name) for name in ("Vera", "Wim", "Xia"))
    assert len(work(vera)) == 10
    assert queue.explain_idle(vera) == Idle.SEEN_ALL
    assert (len(work(wim)), len(work(xia))) == (10, 0)


def test_a_skipped_task_goes_to_others_and_never_back(make_campaign, join):
    campaign = make_campaign(5)
    vera = join(campaign)
    skipped = queue.deal(vera)[0]
    skip(vera, skipped)
    skip(vera, skipped)
    assert skipped not in work(vera)
    assert work(join(campaign, "Wim")) == [skipped]
    assert Task.objects.get(pk=skipped).vacancies == 0


def test_expired_leases_go_to_others_and_a_late_label_is_kept(make_campaign, join):
    campaign = make_campaign(5)
    vera, wim = join(campaign), join(campaign, "Wim")
    hand = queue.deal(vera)
    assert (queue.deal(wim), queue.explain_idle(wim)) == ([], Idle.HELD_BY_OTHERS)
    expire(vera)
    assert sorted(work(wim)) == sorted(hand)
    save_label(vera, hand[0], GOOD)
    assert Task.objects.get(pk=hand[0]).vote_count == 2
    assert queue.deal(vera) == []


def test_a_late_label_fills_its_task_if_nobody_took_it(make_campaign, join):
    campaign = make_campaign(30)
    vera, wim = join(campaign), join(campaign, "Wim")
    hand = queue.deal(vera)
    expire(vera)
    queue._release_expired(wim)
    save_label(vera, hand[0], GOOD)
    assert hand[0] not in work(wim)


def test_a_task_that_expired_unanswered_can_come_round_again(make_campaign, join):
    campaign = make_campaign(5)
    vera, wim = join(campaign), join(campaign, "Wim")
    queue.deal(vera)
    expire(vera)
    for task_id in queue.deal(wim):
        skip(wim, task_id)
    assert len(work(vera)) == 5


def test_coming_back_renews_leases_that_nobody_took(campaign, volunteer):
    hand = queue.deal(volunteer)
    expire(volunteer)
    assert queue.deal(volunteer) == hand
    assert not Assignment.objects.filter(expires_at__lt=timezone.now()).exists()


def test_a_closed_campaign_serves_nothing_and_keeps_what_was_under_way(campaign, volunteer):
    task_id = queue.deal(volunteer)[0]
    campaign.status = Campaign.Status.CLOSED
    save_label(volunteer, task_id, GOOD)
    assert (queue.deal(volunteer), queue.explain_idle(volunteer)) == ([], Idle.NOT_OPEN)
    assert Label.objects.count() == 1


def test_an_empty_pool_is_explained(make_campaign, join):
    member = join(make_campaign(0))
    assert (queue.deal(member), queue.explain_idle(member)) == ([], Idle.EMPTY_POOL)


def test_a_correction_supersedes_and_a_replay_changes_nothing(volunteer):
    task_id, first = queue.deal(volunteer)[0], uuid4()
    save_label(volunteer, task_id, GOOD, save_id=first)
    save_label(volunteer, task_id, VANDALISM, save_id=uuid4())
    save_label(volunteer, task_id, GOOD, save_id=first)
    save_label(volunteer, task_id, VANDALISM)
    skip(volunteer, task_id)
    assert [label.answers for label in Label.objects.order_by("pk")] == [GOOD, VANDALISM]
    task = Task.objects.get(pk=task_id)
    assert (task.verdict, task.vote_count, task.vacancies) == (VANDALISM, 1, 0)
    assert Membership.objects.get().tasks_labelled == 1


@pytest.mark.parametrize("answers", [{"damaging": 1}, {"damaging": "yes"}, {"spam": True}])
def test_answers_must_fit_the_form(volunteer, answers):
    with pytest.raises(Refusal, match="not a question of this form"):
        save_label(volunteer, queue.deal(volunteer)[0], answers)


def test_only_a_served_task_can_be_labelled(campaign, volunteer):
    with pytest.raises(Refusal, match="never served"):
        save_label(volunteer, campaign.tasks.first().pk, GOOD)


def in_parallel(job, members):
    def run(member):
        try:
            return job(Membership.objects.get(pk=member.pk))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(members)) as threads:
        return list(threads.map(run, members))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("overlap", [1, 3])
def test_eight_people_with_two_tabs_each(make_campaign, join, overlap):
    campaign = make_campaign(60, labels_per_task=overlap)
    members = [join(campaign, f"Volunteer {n}") for n in range(8)]
    in_parallel(work, members * 2)
    for member in members:  # Whatever was locked at the moment that someone last looked.
        work(member)
    task_ids = campaign.tasks.values_list("pk", flat=True)
    expected = dict.fromkeys(task_ids, overlap)
    assert Counter(Label.objects.values_list("task", flat=True)) == expected
    assert Counter(Assignment.objects.values_list("task", flat=True)) == expected
    assert set(campaign.tasks.values_list("vote_count", "vacancies")) == {(overlap, 0)}


@pytest.mark.django_db(transaction=True)
def test_vacancies_add_up_when_leases_expire_under_load(make_campaign, join, settings):
    settings.LEASE_TIME = timedelta(0)
    campaign = make_campaign(60, labels_per_task=2)
    done = in_parallel(work, [join(campaign, f"Volunteer {n}") for n in range(8)])
    assert Label.objects.count() == sum(map(len, done))
    for task in campaign.tasks.all():
        assert task.vote_count == task.labels.count()
        assert task.vacancies == 2 - task.vote_count - task.assignments.leased().count()
