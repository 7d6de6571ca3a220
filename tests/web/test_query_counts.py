"""The busy paths make a fixed number of queries, however many rows there are."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from labeling.judging import queue
from labeling.models import Role
from tests.volunteers import GOOD, VANDALISM, work

AT_MOST = {
    "home": 5,
    "campaign": 12,
    "label": 6,
    "quality": 8,
    "people": 9,
    "reviews": 8,
    "history": 7,
    "log": 5,
    "api-reviews": 8,
    "api-members": 5,
    "api-next": 5,
    "api-label": 12,
    "export": 8,
    "wikilabels-campaign": 12,
    "excluding": 24,  # One of them for each distinct outcome.
}


@pytest.fixture
def count_queries(make_campaign, join, client_of):
    def count_queries(size):
        """In a campaign with so many volunteers, and disputes to match."""
        campaign = make_campaign(40, labels_per_task=size + 1, is_published=True, audit_share=0)
        admin = join(campaign, "Olga", Role.ADMIN)
        work(admin, 2 * size, lambda _task: VANDALISM)
        for number in range(size):
            work(last := join(campaign, f"Vera {number}"), 2 * size, lambda _task: GOOD)
        queue.give_back_hand(last)
        client, pk = client_of(admin), campaign.pk
        held = queue.deal(admin)[0]

        def get(name, *arguments, **query):
            return lambda: client.get(reverse(name, args=arguments), query)

        def post(name, *arguments, **body):
            return lambda: client.post(reverse(name, args=arguments), body, "application/json")

        requests = {name: get(name, pk) for name in AT_MOST} | {
            "home": get("home"),
            "api-next": post("api-next", pk),
            "api-label": post("api-label", pk, held, answers=GOOD),
            "export": get("export", pk, all=1, votes=1, text=1),
            "wikilabels-campaign": get("wikilabels-campaign", "testwiki", pk, tasks=""),
            "excluding": lambda: client.post(
                reverse("people", args=[pk]), {"action": "exclude", "id": last.pk}
            ),
        }
        requests["campaign"]()  # Whatever only a first request does.
        return {name: queries_of(request) for name, request in requests.items()}

    return count_queries


def queries_of(request):
    with CaptureQueriesContext(connection) as queries:
        response = request()
        response.getvalue()
    assert response.status_code < 400
    return len(queries)


@pytest.mark.parametrize("size", [2, 6])
def test_queries_are_few_and_do_not_grow_with_rows(count_queries, size):
    counts = count_queries(size)
    assert {name: count for name, count in counts.items() if count > AT_MOST[name]} == {}
