"""A prepared query gives what its queryset would."""

from contextlib import closing
from datetime import timedelta

import pytest
from django.db import close_old_connections, connection
from django.db.models import F
from django.utils import timezone

from labeling.models import Assignment, Item, Task, User
from labeling.support.prepared import insertion, reading, updating, write

NAMES = ["100% O'Brien", "%s", "Zoë"]


def items(task_ids, *, state):
    found = Item.objects.filter(tasks__id__among=task_ids, tasks__state=state).order_by("pk")
    return found.select_related("edit", "text").annotate(task_id=F("tasks")).defer("learned")


def test_instances_come_with_their_relations_and_converted_values(
    campaign, django_assert_num_queries
):
    def described(found):
        return [
            (x.task_id, x.in_audit_partition, x.edit.timestamp, x.text.mentioned) for x in found
        ]

    prepared, task_ids = reading(items), list(campaign.tasks.values_list("pk", flat=True))
    for some in (task_ids[:3], task_ids[5:], []):
        wanted = described(items(some, state="ready"))
        with django_assert_num_queries(1):
            assert described(prepared(some, state="ready")) == wanted
        assert len(wanted) == len(some)
    assert prepared(task_ids, state="waiting") == []


@pytest.mark.parametrize("name", NAMES)
def test_text_stays_text_as_a_constant_and_as_an_argument(db, name):
    def names(other, *, own):
        users = User.objects.filter(username=own) | User.objects.filter(username=other)
        return users.values_list("username", flat=True)

    User.objects.bulk_create(User(username=each) for each in [*NAMES, "Vera"])
    assert set(reading(names)("Vera", own=name)) == {name, "Vera"}
    assert set(reading(names)(name, own="Vera")) == {name, "Vera"}


@pytest.mark.parametrize("verdict", [{"tone": ["praise"], "notes": "50%"}, None])
def test_an_update_stores_json_and_times_and_counts_its_rows(campaign, verdict):
    @updating
    def change(task, verdict, moment):
        return Task.objects.filter(pk=task), {"verdict": verdict, "drawn_at": moment}

    task_id, now = campaign.tasks.first().pk, timezone.now()
    assert (write(change(task_id, verdict, now)), write(change(0, verdict, now))) == (1, 0)
    changed = Task.objects.filter(drawn_at=now, verdict__isnull=verdict is None)
    assert list(changed.values_list("pk", "verdict")) == [(task_id, verdict)]


def test_an_insertion_renews_only_the_named_columns(campaign, volunteer):
    def lease(moment, strategy):
        whose = {"campaign": campaign, "task": campaign.tasks.first(), "user": volunteer.user}
        return Assignment(**whose, leased_at=moment, expires_at=moment, strategy=strategy)

    now = timezone.now()
    later = now + timedelta(hours=1)
    for each in (lease(now, "random"), lease(later, "audit")):
        write(insertion([each], unique=("task_id", "user_id"), renewed=("expires_at",)))
    stored = Assignment.objects.values_list("leased_at", "expires_at", "strategy")
    assert list(stored) == [(now, later, "random")]


def test_writes_that_go_together_each_keep_their_values(db):
    rename = updating(lambda pk, name: (User.objects.filter(pk=pk), {"username": name}))
    first, second = (User.objects.create(username=name).pk for name in "AB")
    new = insertion([User(username=NAMES[0])])
    assert write(rename(first, NAMES[1]), new, rename(second, NAMES[2]), rename(0, "C")) == 0
    names = User.objects.order_by("pk").values_list("username", flat=True)
    assert list(names) == [NAMES[1], NAMES[2], NAMES[0]]


@pytest.mark.django_db(transaction=True)
def test_a_query_outlives_its_connection():
    find = reading(lambda pk: User.objects.filter(pk=pk))
    user = User.objects.create(username="Vera")
    assert find(user.pk) == [user]
    connection.close()
    assert find(user.pk) == [user]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="No server can hang up")
@pytest.mark.django_db(transaction=True)
def test_a_request_does_not_notice_that_the_server_hung_up_before_it(monkeypatch):
    find = reading(lambda pk: User.objects.filter(pk=pk))
    user = User.objects.create(username="Vera")
    monkeypatch.setattr(connection, "close_at", None)
    with closing(connection.copy()) as other, other.cursor() as cursor:
        backend = connection.connection.info.backend_pid
        cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [backend])
    close_old_connections()
    assert find(user.pk) == [user]


def test_an_id_too_large_for_the_database_is_not_found(volunteer, client_of):
    assert client_of(volunteer).get(f"/campaigns/{10**30}/label/").status_code == 404
