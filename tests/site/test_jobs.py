from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from labeling import jobs
from labeling.community import accounts
from labeling.errors import Cancelled
from labeling.imports import parts, requests, running, uploads
from labeling.imports.running import run_job
from labeling.models import Edit, ItemText, Job, JobData, JobPart
from labeling.sources.sampling import PoolRules
from tests.builders import dump, eventful_history, page

RULES = PoolRules(size=60, history_size=90)


@pytest.fixture
def files(write):
    """Three pages, of which the first is split over two files."""
    split = eventful_history(60)
    split[30].parent = 30
    pages = [page(split[:30]), page(split[30:])]
    pages += [page(eventful_history(40, first=n * 100 + 1), id=n) for n in (2, 3)]
    return [write(dump(each)) for each in pages]


def job_for(campaign, paths):
    return requests.create_job(campaign, Job.Kind.DUMPS, paths=list(map(str, paths)), rules=RULES)


def stored(campaign):
    edits = [{**row, "item_id": 0} for row in Edit.objects.order_by("rev_id").values()]
    texts = sorted(
        (key, bytes(body)) for key, body in ItemText.objects.values_list("item__key", "body")
    )
    return edits, texts, dict(campaign.tasks.values_list("item__key", "pool_probability"))


def test_files_shared_among_workers_give_the_same_pool_as_one_process(
    make_campaign, files, monkeypatch
):
    alone = make_campaign(0)
    running.import_dumps(alone, files, RULES)
    expected = stored(alone)
    alone.tasks.all().delete()
    alone.wiki.items.all().delete()

    helped = []
    monkeypatch.setattr(parts, "enqueue", lambda _, pk: helped.append(pk) or jobs.help_import(pk))
    shared = make_campaign(0)
    run_job(job_for(shared, files[::-1]).pk)
    assert len(helped) == 3 + 2
    assert stored(shared) == expected
    assert (JobData.objects.count(), JobPart.objects.count()) == (0, 0)


def test_a_cancelled_import_adds_no_task(make_campaign, files, monkeypatch):
    monkeypatch.setattr(running, "REPORT_SECONDS", 0)
    job = job_for(make_campaign(0), files)

    @contextmanager
    def cancel_midway(stage, total):
        yield lambda amount: amount and stage == "diffs" and requests.cancel(job)

    with pytest.raises(Cancelled):
        run_job(job.pk, cancel_midway)
    assert (Job.objects.get().status, job.campaign.tasks.count()) == ("cancelled", 0)


def test_the_sweep_resumes_a_job_whose_process_died_but_not_for_ever(
    make_campaign, files, monkeypatch
):
    monkeypatch.setattr(requests, "enqueue", lambda _, pk: jobs.run_import(pk))
    dead, cursed = job_for(make_campaign(0), files), job_for(make_campaign(0), files)
    Job.objects.filter(pk=dead.pk).update(attempts=1)
    Job.objects.filter(pk=cursed.pk).update(attempts=running.MAX_ATTEMPTS)
    requests.start_due_jobs()
    assert list(Job.objects.order_by("pk").values_list("status", flat=True)) == [
        "finished",
        "failed",
    ]


def upload(content, holds="tasks"):
    return {"file": SimpleUploadedFile("<b>my list.csv", content), "holds": holds}


def test_an_admin_uploads_watches_and_cancels(admin, client_of, monkeypatch):
    client, url = client_of(admin), reverse("pool", args=[admin.campaign_id])
    assert "Waiting for a worker" in client.post(url, upload(b"901\n902\n"), follow=True).text
    client.post(url, upload(b"rev_id,damaging\n903,perhaps\n", "labels"))
    client.post(url, upload(b"904\n"))
    *kept, last = Job.objects.order_by("pk")
    client.post(reverse("cancel", args=[admin.campaign_id, last.pk]))
    for job in [*kept, last]:
        jobs.run_import(job.pk)
    page = client.get(url).text
    for text in (
        "Tasks added: 2.",
        "Waiting for their text: 2.",
        "Cancelled",
        ">&lt;b&gt;my list.csv, line 2",
    ):
        assert text in page

    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 3)
    assert "Compress it" in client.post(url, upload(b"905\n")).text


def test_the_api_takes_a_file_and_reports_on_its_job(admin, volunteer, client):
    def headers(member):
        return {"Authorization": f"Bearer {accounts.replace_api_token(member.user)}"}

    url = reverse("api-jobs", args=[admin.campaign_id])
    assert client.post(url, upload(b"901"), headers=headers(volunteer)).status_code == 403
    assert client.post(url, {"holds": "tasks"}, headers=headers(admin)).status_code == 400
    job = client.post(url, upload(b"901"), headers=headers(admin)).json()
    jobs.run_import(job["id"])
    found = client.get(f"{url}{job['id']}/", headers=headers(admin)).json()
    assert (found["status"], found["outcome"]) == ("finished", "Edits found: 1.\nTasks added: 1.")
