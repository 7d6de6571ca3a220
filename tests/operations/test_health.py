import io
import json
import logging

import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F
from django.test import Client
from django.urls import reverse

from labeling.models import Heartbeat
from labeling.operations import heartbeats, logs


@pytest.fixture
def log():
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.addFilter(logs.Discretion())
    handler.setFormatter(logs.json_lines())
    logging.root.handlers.insert(0, handler)
    yield lambda: list(map(json.loads, stream.getvalue().splitlines()))
    logging.root.removeHandler(handler)


def failing(error):
    def fail(*arguments):
        raise error

    return connection.execute_wrapper(fail)


def test_readiness_needs_the_schema_and_only_reports_the_workers(db):
    probe = Client(headers={"host": "10.1.2.3:8000"})
    assert probe.get("/").status_code == 400
    ready = probe.get("/ready")
    assert (ready.status_code, ready.json()["broker"], ready.json()["worker"]) == (200, True, False)

    MigrationRecorder(connection).record_unapplied("labeling", "0001_initial")
    ready = probe.get("/ready/")
    assert (ready.status_code, ready.json()["migrations"]) == (503, False)
    assert probe.get("/health").status_code == 200


def test_an_outage_is_a_503_at_every_door(volunteer, client_of):
    client = client_of(volunteer, raise_request_exception=False)
    with failing(OperationalError("connection refused")):
        page, api, scores, ready, health = map(
            client.get, ["/", "/api/campaigns/", "/v3/scores/", "/ready", "/health"]
        )
    assert [each.status_code for each in (page, api, scores, ready, health)] == [503] * 4 + [200]
    assert "Answers that were saved are safe" in page.text
    assert api.json() == {"detail": "Back in a moment"}
    assert scores.json()["error"]["code"] == "service unavailable"
    assert ready.json()["database"] is False


@pytest.mark.django_db(transaction=True)
def test_only_admins_hear_of_a_silent_process(admin, volunteer, client_of):
    url = reverse("campaign", args=[admin.campaign_id])
    for process in heartbeats.PROCESSES:
        heartbeats.beat(process)
    assert "Not answering" not in client_of(admin).get(url).text

    Heartbeat.objects.update(seen_at=F("seen_at") - heartbeats.PATIENCE)
    heartbeats.beat("importer")
    assert ">worker, scheduler<" in client_of(admin).get(url).text
    assert "Not answering" not in client_of(volunteer).get(url).text


@pytest.mark.django_db(transaction=True)
def test_a_process_that_is_starting_has_a_minute_to_answer_and_no_more(admin, client_of):
    client, url = client_of(admin), reverse("campaign", args=[admin.campaign_id])
    heartbeats.expect(["worker", "importer"])
    assert ">scheduler<" in client.get(url).text
    assert client.get("/ready").json()["worker"] is False

    heartbeats.beat("importer")
    Heartbeat.objects.update(seen_at=F("seen_at") - heartbeats.PATIENCE)
    assert ">worker, importer, scheduler<" in client.get(url).text
    heartbeats.expect(heartbeats.PROCESSES)
    assert ">worker<" in client.get(url).text


def test_only_a_request_known_to_be_plain_is_redirected(db, settings, client):
    settings.SECURE_SSL_REDIRECT = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    plain = {"x-forwarded-proto": "http"}
    assert client.get("/sign-in/", headers=plain).url == "https://testserver/sign-in/"
    assert client.get("/sign-in/", headers={"x-forwarded-proto": "https"}).status_code == 200
    assert client.get("/sign-in/").status_code == 200
    assert client.get("/ready", headers=plain).status_code == 200


def test_a_failure_is_logged_without_its_path_or_data(db, log):
    secret, text = "s3cret", "wiki text"
    with failing(ValueError(text)):
        reply = Client(raise_request_exception=False).get(f"/join/{secret}/?key={secret}")
    [line] = log()
    assert (reply.status_code, line["level"], line["route"]) == (500, "ERROR", "invitation")
    assert "in invitation" in line["error"]
    assert line["error"].endswith("ValueError")
    assert not any(private in str(line) for private in (secret, text, "127.0.0.1"))


def test_the_servers_own_messages_are_cut_short(log):
    gunicorn = logging.getLogger("gunicorn.error")
    gunicorn.error("Error handling request %s %s", "GET", "/join/s3cret/")
    gunicorn.warning("Invalid request from ip=192.0.2.1: '/join/s3cret/'")
    job = {"name": "import", "exc": "ValueError('s3cret')"}
    logging.getLogger("celery.app.trace").error("%(exc)s", job, extra={"data": job})
    messages = ["Error handling request", "Invalid request", "Job import failed"]
    assert [line["message"] for line in log()] == messages
    assert "s3cret" not in str(log())
