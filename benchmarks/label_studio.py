"""Winnow and Label Studio in turn, with the same diffs on the same PostgreSQL server."""

import json
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from benchmarks import HOME, markdown, peers
from benchmarks.peers import label_studio
from benchmarks.serving import CLIENTS, SAVES, WARM_UP, Volunteer
from benchmarks.site import campaign_with_pool, migrate, run_command, seconds_for, serving
from labeling.campaigns.setup import create_campaign
from labeling.learning.rounds import run_round_now
from labeling.models import ItemText
from learner.diff import Diff, Op

TASKS = 20_000
PEER_WARM_UP, PEER_SAVES = 3, 25  # Fewer than Winnow's, to keep the run to a few minutes.

Row = dict[str, Any]


class Figures(NamedTuple):
    save_ms: float
    labels_a_second: float
    megabytes: float
    import_seconds: float
    export_seconds: float


def diffs(count: int) -> list[Row]:
    campaign = campaign_with_pool(count)
    texts = ItemText.objects.filter(item__in=campaign.tasks.values("item"))
    rows = []
    for text in texts.select_related("item__edit").order_by("pk"):
        hunks, edit = Diff.unpack(text.body).hunks, text.item.edit
        rows.append(
            {
                "rev_id": edit.rev_id,
                "page_title": text.title,
                "comment": text.summary,
                "reverted": edit.reverted_for_damage,
                "removed_text": "".join(hunk.without(Op.ADDED) for hunk in hunks),
                "added_text": "".join(hunk.without(Op.REMOVED) for hunk in hunks),
            }
        )
    return rows


def labeling(
    clients: Sequence[Volunteer | label_studio.Account], warm_up: int, saves: int
) -> tuple[float, float, float]:
    """One client's median in ms, all clients' labels a second, and a web process's memory."""
    with ThreadPoolExecutor(len(clients)) as threads:

        def together(count: int) -> None:
            list(threads.map(lambda client: client.label(count), clients))

        together(warm_up)
        alone = median(clients[0].label(saves))
        rate = len(clients) * saves / seconds_for(together, saves)
    web = [each for each in psutil.Process().children(True) if "gunicorn" in each.cmdline()]
    return alone * 1000, rate, median(each.memory_info().rss for each in web) / 1e6


def winnow(rows: list[Row], saves: int) -> Figures:
    migrate()
    campaign, file = create_campaign(wiki="practicewiki", name="Timing"), Path(HOME.name, "a.jsonl")
    file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    imported = run_command("import_tasks", campaign.pk, file, "--no-train")
    assert campaign.tasks.count() == len(rows)
    run_round_now(campaign)
    with serving() as port:
        clients = [Volunteer(campaign, port) for _ in range(CLIENTS)]
        figures = labeling(clients, min(WARM_UP, saves), saves)
    exported = run_command("export", campaign.pk, "--all", "--votes", "--text")
    return Figures(*figures, imported.seconds, exported.seconds)


def peer(rows: list[Row], saves: int) -> Figures:
    scores = random.Random(0).sample(range(len(rows)), len(rows))
    with label_studio.serving(CLIENTS) as clients:
        admin = clients[0]
        admin.create_project()
        imported = seconds_for(admin.import_tasks, rows, [each / len(rows) for each in scores])
        figures = labeling(clients, PEER_WARM_UP, saves)
        return Figures(*figures, imported, seconds_for(admin.export))


def tables(tasks: int = TASKS) -> str:
    peers.python("label-studio")  # Say that it is missing before any work is done.
    rows, most = diffs(tasks), tasks // (4 * CLIENTS)
    ours, theirs = winnow(rows, min(SAVES, most)), peer(rows, min(PEER_SAVES, most))
    lines = []
    for name, field, style in [
        ("Save a label and get the next diff, median", "save_ms", "{:,.1f} ms"),
        (f"Labels a second, {CLIENTS} clients", "labels_a_second", "{:,.1f}"),
        ("Import", "import_seconds", "{:.1f} s"),
        ("Export", "export_seconds", "{:.1f} s"),
        ("Memory of a web process", "megabytes", "{:.0f} MB"),
    ]:
        one, other = getattr(ours, field), getattr(theirs, field)
        lead = one / other if field == "labels_a_second" else other / one
        lines.append([name, style.format(one), style.format(other), f"{lead:.1f}×"])
    headers = [f"{len(rows):,} tasks", "Winnow", "Label Studio", "Winnow's lead"]
    return markdown.table(headers, lines)
