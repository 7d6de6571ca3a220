"""Labels for a timing campaign, as if 200 volunteers had given them over three months."""

import random
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from labeling.campaigns.setup import configure
from labeling.judging.verdicts import outcome
from labeling.models import Assignment, Campaign, Label, Membership, Task, User
from labeling.support.batching import batches
from labeling.support.database import insert_rows, update_rows

VOLUNTEERS, MISTAKES, PERIOD = 200, 0.05, timedelta(days=90)


def add_labels(campaign: Campaign, count: int) -> None:
    """On at most half of the pool, so that a small one has several labels a task."""
    chance, now = random.Random(0), timezone.now()
    each = -(-2 * count // campaign.tasks.count())
    configure(campaign, labels_per_task=each)
    users = User.objects.bulk_create(User(username=f"Volunteer {n}") for n in range(VOLUNTEERS))
    members = {user.pk: Membership(campaign=campaign, user=user) for user in users}
    tasks = campaign.tasks.order_by("position").select_related("item__edit")
    audits = tasks.filter(split="audit").values_list("pk", flat=True)[: count // each // 5]
    others = tasks.filter(split="train").values_list("pk", flat=True)[: count // each * 4 // 5]
    for task_ids in batches([*audits, *others], 5000):
        given, settled = [], []
        for task in tasks.filter(pk__in=task_ids).defer("item__features", "item__learned"):
            labels, moment = [], now - PERIOD * chance.random()
            for user_id in chance.sample(list(members), each):
                bad = bool(task.item.edit.reverted_for_damage) != (chance.random() < MISTAKES)
                labels.append(Label(answers={"damaging": bad, "goodfaith": not bad}))
                given.append((task.pk, user_id, moment, labels[-1].answers))
                members[user_id].tasks_labelled += 1
            fields = outcome(campaign, task, labels, 0, {}) | {"drawn_at": moment}
            settled.append((*fields.values(), task.pk))
        names = ["task_id", "user_id", "created_at", "answers"]
        insert_rows(Label, names, given, campaign_id=campaign.pk)
        insert_rows(
            Assignment,
            ["task_id", "user_id", "leased_at", "expires_at", "settled_at"],
            ((task_id, user_id, *[moment] * 3) for task_id, user_id, moment, _ in given),
            campaign_id=campaign.pk,
            state="labelled",
            strategy="random",
        )
        update_rows(Task, list(fields), settled)
    Membership.objects.bulk_create(members.values())
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")
