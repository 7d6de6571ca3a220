"""Requests that schemathesis makes up from the API's own schema, sent to a loopback server."""

import httpx
import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from labeling.community import accounts
from tests.safety.mutations import fuzzed
from tests.waiting import PATIENCE_SECONDS
from tests.web.routes import populate

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture(autouse=True)
def _no_wiki_is_contacted(monkeypatch):
    """Winnow fetches with httpx, schemathesis with requests, and no worker is running."""

    def refuse(transport, request):
        raise httpx.UnsupportedProtocol("This test contacts nothing.")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", refuse)


@pytest.mark.django_db(transaction=True)
def test_made_up_requests_get_the_replies_that_the_schema_describes(
    live_server, make_campaign, join, subtests
):
    site = populate(make_campaign, join)
    headers = {"Authorization": f"Bearer {accounts.replace_api_token(site.users['site admin'])}"}
    schema = schemathesis.openapi.from_url(
        f"{live_server.url}/api/schema/", timeout=PATIENCE_SECONDS
    )
    known = {
        "campaign_id": site.campaign.pk,
        "task_id": site.campaign.tasks.first().pk,
        "job_id": site.campaign.jobs.last().pk,
        "member_id": site.campaign.memberships.get(user__username="Vera").pk,
    }
    statuses = set()

    @settings(fuzzed, max_examples=fuzzed.max_examples // 8)
    @given(data=st.data())
    def exercise(operation, data):
        mode = data.draw(st.sampled_from(schemathesis.GenerationMode))
        case = data.draw(operation.as_strategy() | operation.as_strategy(generation_mode=mode))
        if data.draw(st.integers(0, 9)) < 9:  # A made-up id would hardly ever get past a 404.
            case.path_parameters |= {k: v for k, v in known.items() if k in case.path_parameters}
        reply = case.call_and_validate(headers=headers, checks=CHECKS, timeout=PATIENCE_SECONDS)
        statuses.add(reply.status_code)

    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in sorted(operations, key=lambda each: each.method == "delete"):
        with subtests.test(operation.label):
            exercise(operation)
    assert statuses >= {200, 201, 204, 400}
