"""Stand-ins for people at work."""

import json

from labeling.campaigns.exports import ExportOptions, export_lines
from labeling.judging import queue
from labeling.judging.labels import save_label
from labeling.models import Task
from tests.builders import is_vandalism

GOOD = {"damaging": False, "goodfaith": True}
MISTAKE = {"damaging": True, "goodfaith": True}
VANDALISM = {"damaging": True, "goodfaith": False}


def rev_id_of(task_id):
    return Task.objects.get(pk=task_id).item.edit.rev_id


def truth(task_id):
    return VANDALISM if is_vandalism(rev_id_of(task_id)) else GOOD


def work(member, limit=10_000, answer=truth):
    """Label until the limit or the end of the queue, and return the tasks in the order served."""
    done = []
    while len(done) < limit and (hand := queue.deal(member)):
        save_label(member, hand[0], answer(hand[0]))
        done.append(hand[0])
    return done


def exported(campaign, **options):
    lines = b"".join(export_lines(campaign, ExportOptions(**options))).splitlines()
    return [json.loads(line) for line in lines]
