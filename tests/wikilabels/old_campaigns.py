"""Invented `?tasks` documents, and the way in and out for any document."""

import json
from io import StringIO

from django.core.management import call_command
from django.test import Client

from labeling.models import Campaign
from labeling.wikilabels.access import issue_key

CREATED = 1431013030.625


def label(user_id, data, seconds=60):
    return {"user_id": user_id, "timestamp": CREATED + seconds, "data": data}


def task(number, data, *labels):
    return {"id": number, "campaign_id": 41, "data": data, "labels": list(labels)}


def document(*tasks, **columns):
    campaign = {
        "id": 41,
        "wiki": "testwiki",
        "name": "Edit quality",
        "form": "damaging_and_goodfaith",
        "view": "DiffToPrevious",
        "info_url": None,
        "created": CREATED,
        "labels_per_task": 1,
        "tasks_per_assignment": 50,
        "active": True,
    }
    return {"campaign": campaign | columns, "tasks": list(tasks)}


def run(*arguments):
    """The campaign, the line that was printed, and what was said to the admin."""
    out, said = StringIO(), StringIO()
    call_command("import_campaign", *map(str, arguments), stdout=out, stderr=said)
    printed = json.loads(out.getvalue())
    return Campaign.objects.get(pk=printed["id"]), printed, said.getvalue()


def read_back(campaign):
    """Closed, since an open campaign withholds what volunteers may not see."""
    Campaign.objects.filter(pk=campaign.pk).update(status=Campaign.Status.CLOSED)
    reply = Client().get(issue_key(campaign, None) + "&tasks=")
    return json.loads(b"".join(reply.streaming_content))
