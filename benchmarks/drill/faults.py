"""What goes wrong. Each function returns when the thing that it broke is on its way back."""

import time
from pathlib import Path

from benchmarks.drill.servers import Server, kill
from benchmarks.drill.stage import Stage
from tests.waiting import wait_for

OUTAGE_SECONDS = 6  # Long enough for a round to fall due.
LISTED_IDS, DUMPED_EDITS = 200_000, 20_000
RUNNING = "SELECT id FROM labeling_round WHERE status = 'running'"


def kill_web(stage: Stage) -> None:
    family = stage.processes("web")
    wait_for(lambda: any(volunteer.outbox for volunteer in stage.crowd))  # A save is on its way.
    kill(family)


def kill_worker_in_mid_round(stage: Stage) -> None:
    """It is frozen first, to make sure that its round has not ended meanwhile."""
    family = stage.processes("worker")

    def is_caught() -> bool:
        if not (running := stage.rows(RUNNING)):
            return False
        for process in family:
            process.suspend()
        time.sleep(0.2)  # For a commit that was already sent.
        if stage.rows(RUNNING) == running:
            return True
        for process in family:
            process.resume()
        return False

    wait_for(is_caught)
    kill(family)


def crash(server: Server, stage: Stage) -> None:
    server.crash()
    time.sleep(OUTAGE_SECONDS)
    server.start()


def import_ids(stage: Stage) -> None:
    path, first = stage.site.folder / "ids.csv", 1_000_000
    path.write_text("\n".join(["rev_id", *map(str, range(first, first + LISTED_IDS))]))
    _import(stage, "import_tasks", path, LISTED_IDS)


def import_dump(stage: Stage) -> None:
    _import(stage, "import_dump", stage.write_dump(DUMPED_EDITS, first=100_001), DUMPED_EDITS)


def _import(stage: Stage, command: str, path: Path, expected: int) -> None:
    before = stage.site.count("labeling_task")
    stage.site.run(command, 1, path, "--no-train", timeout=600)
    if (added := stage.site.count("labeling_task") - before) != expected:
        raise AssertionError(f"{command} added {added:,} tasks, not {expected:,}")
