"""Scoring a posted 50 KB edit, over HTTP."""

import json
import time
from statistics import median

import httpx

from benchmarks import corpus
from benchmarks.site import migrate, serving
from labeling.campaigns.setup import create_campaign
from labeling.imports.dumps import import_dumps
from labeling.imports.lists import import_labels
from labeling.learning.rounds import run_round_now
from labeling.models import Task
from labeling.sources.files import read_edits


def tables() -> str:
    migrate()
    labelled = corpus.file("edits/rocket.*")
    campaign = create_campaign(wiki="enwiki", name="Scoring", publishes_scores=True)
    import_dumps(campaign, corpus.dumps(corpus.ROCKET))
    import_labels(campaign, [labelled], renames={"vandalism": "damaging"})
    for damaging in (True, False):  # So that both questions have a trained model.
        verdict = {"damaging": damaging, "goodfaith": not damaging}
        Task.objects.filter(verdict__damaging=damaging).update(verdict=verdict)
    run_round_now(campaign)

    edits = [edit for edit in read_edits(labelled) if 45_000 < len(edit.text) < 70_000][:200]
    seconds = []
    with serving() as port, httpx.Client(trust_env=False, timeout=60) as client:
        for edit in edits:
            fields = {
                name: getattr(edit, name) for name in ("parent_text", "text", "user", "comment")
            }
            body, headers = json.dumps(fields), {"Content-Type": "application/json"}
            start = time.perf_counter()
            url = f"http://127.0.0.1:{port}/v3/scores/enwiki/"
            client.post(url, content=body, headers=headers).raise_for_status()
            seconds.append(time.perf_counter() - start)
    return (
        f"Scoring a posted edit of 45 to 70 KB on both questions, over HTTP, takes "
        f"{median(seconds) * 1000:.0f} ms: the median of {len(edits)}."
    )


if __name__ == "__main__":
    print(tables())
