"""Rounds, background jobs and commands, on a campaign that `benchmarks.scale` has prepared."""

import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from django.db.models import Max

from benchmarks import markdown
from labeling import jobs
from labeling.learning import chores, priors
from labeling.learning.rounds import run_round
from labeling.models import Campaign, Checkpoint, Chore, Edit, Item
from labeling.quality import checkpoints
from labeling.store import hiding, history
from labeling.store.features import feature_set_of
from learner import storage
from learner.features import shape

ROWS = 20_000
WORDS = ("river", "village", "founded", "census", "railway", "north", "church", "school", "mill")

Timings = Iterator[tuple[str, float]]


def tables(campaign: Campaign) -> str:
    """It changes the campaign, which must be a copy."""
    _make_history_distinct(campaign)
    steady = _shown(_steady_work(campaign))
    commands = _shown(_commands(campaign))
    changed = _shown(_work_after_changes(campaign))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    work = sorted([*steady, *changed], key=lambda row: not row[0].startswith("Round"))
    return markdown.paragraphs(
        markdown.table(["In a worker", "Time"], [*work, ("Peak memory", f"{peak:,} MB")]),
        markdown.table(["Command", "Time"], commands),
    )


def _make_history_distinct(campaign: Campaign) -> None:
    """Copied edits' features name their originals, and no prior learns from so many twins."""
    features = feature_set_of(campaign.wiki)
    item_ids, _history = priors.load_history(campaign.wiki, features)
    Item.objects.filter(pk__among=item_ids).update(features_version="")
    history.mark_changed(campaign.wiki)
    if not priors.current_prior(campaign.wiki, features).is_trained:
        raise RuntimeError("With no prior, rounds would seem quicker than they are.")


def _steady_work(campaign: Campaign) -> Timings:
    _round(campaign)  # A worker that has run one before has loaded all that it needs.
    _draw_out_curve(campaign)
    with patch("labeling.quality.assessment.is_due", return_value=True):
        yield "Round at a checkpoint", _round(campaign)
    yield "Round, usually", _round(campaign)
    yield from _chore(campaign, Chore.Kind.STANDINGS, "Standings")
    yield from _chore(campaign, Chore.Kind.STEERING, "Steering the audit")
    with patch("labeling.learning.schedule.app.send_task"):
        yield "Sweep", _timed(jobs.sweep)
    yield (
        "Choosing what to check for hiding",
        _timed(lambda: hiding.due_for_checking(campaign.wiki)),
    )
    yield "Pruning", _timed(jobs.prune)


def _work_after_changes(campaign: Campaign) -> Timings:
    history.mark_changed(campaign.wiki)
    chores.keep_prior_current(campaign)
    yield from _chore(campaign, Chore.Kind.PRIOR, "Training the prior")
    yield "Round with a new prior", _round(campaign)
    with patch.object(shape, "VERSION", 0), patch.object(storage, "VERSION", "another"):
        chores.awaits_groundwork(campaign)
        yield from _chore(campaign, Chore.Kind.GROUNDWORK, "Groundwork for a new release")
        yield "Round with new features and scikit-learn", _round(campaign)


def _commands(campaign: Campaign) -> Timings:
    def winnow(command: str, *arguments: object) -> float:
        line = [sys.executable, "manage.py", command, *map(str, arguments)]
        return _timed(partial(subprocess.run, line, capture_output=True, check=True))

    yield "`--help`", winnow("--help")
    yield "`train --help`", winnow("train", "--help")
    yield "`configure`", winnow("configure", campaign.pk, "--audit-share", 0.25)
    yield "`report`", winnow("report", campaign.pk)
    yield "`report datasheet`", winnow("report", campaign.pk, "datasheet")
    yield "`train`", winnow("train", campaign.pk)
    yield "`challenge`", winnow("challenge", campaign.pk, "--model", "logistic")
    with TemporaryDirectory() as folder:
        file = Path(folder, "edits.jsonl")
        _write_new_edits(file)
        yield f"`score`, {ROWS:,} edits", winnow("score", campaign.pk, file)
        for command in ("import_tasks", "import_labels"):
            _write_new_edits(file)
            seconds = winnow(command, campaign.pk, file, "--no-train")
            yield f"`{command} --no-train`, {ROWS:,} edits", seconds


def _round(campaign: Campaign) -> float:
    started = time.perf_counter()
    if error := run_round(campaign).error:
        raise RuntimeError(error)
    return time.perf_counter() - started


def _chore(campaign: Campaign, kind: str, name: str) -> Timings:
    """Nothing, where the campaign is so small that its rounds do this themselves."""
    if campaign.chores.filter(kind=kind).exists():
        yield f"{name}, in the background", _timed(partial(chores.WORK[kind], campaign))


def _draw_out_curve(campaign: Campaign) -> None:
    """As many checkpoints as a campaign that had grown label by label would have."""
    last = campaign.checkpoints.latest("labels")
    shared = {"campaign": campaign, "recipe": last.recipe, "scores": last.scores, "kappas": {}}
    Checkpoint.objects.bulk_create(
        Checkpoint(labels=last.labels * number // checkpoints.MOST_KEPT, **shared)
        for number in range(checkpoints.MOST_KEPT)
    )


def _write_new_edits(file: Path) -> None:
    """Invented, and fit only for timing."""
    first, chance = Edit.objects.aggregate(last=Max("rev_id"))["last"] + 1, random.Random(0)
    rows = (
        {
            "rev_id": rev_id,
            "removed_text": " ".join(chance.choices(WORDS, k=10)),
            "added_text": " ".join(chance.choices(WORDS, k=15)),
            "damaging": chance.random() < 0.1,
        }
        for rev_id in range(first, first + ROWS)
    )
    file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _shown(timings: Timings) -> list[tuple[str, str]]:
    return [(name, f"{seconds:.{2 if seconds < 1 else 1}f} s") for name, seconds in timings]
