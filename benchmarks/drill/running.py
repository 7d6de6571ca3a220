"""One fault after another, each followed by a wait for learning to resume."""

import sys
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf

from benchmarks.drill import faults, servers
from benchmarks.drill.checks import Ledger
from benchmarks.drill.stage import Stage, staged
from benchmarks.drill.volunteers import Save

ON_POSTGRES, ON_SQLITE = ("web", "worker", "redis", "postgres"), ("ids", "dump")
FAULTS = ON_POSTGRES + ON_SQLITE
LONGEST_WAIT = 1.0  # For a label, in seconds, while the web server and the database are up.
RECOVERY_SECONDS = 120
LABELLED = """
    SELECT max(label.id), count(DISTINCT CASE WHEN split = 'train' THEN task_id END)
    FROM labeling_label AS label JOIN labeling_task ON labeling_task.id = task_id
"""
LEARNED = """
    SELECT last_label_id, tasks_trained_on FROM labeling_round
    JOIN labeling_campaign ON current_round_id = labeling_round.id
    WHERE labeling_round.status = 'finished' AND error = ''
"""


@dataclass
class Fault:
    title: str
    cause: Callable[[Stage], None]
    stops_labeling: bool = False
    saves: list[Save] = field(default_factory=list)  # From its start until learning resumed.
    recovery: float | None = None

    @property
    def longest_wait(self) -> float:
        return max((save.wait for save in self.saves), default=0)

    def problems(self, longest_wait: float) -> Iterator[str]:
        failures = sum(save.failures for save in self.saves)
        if self.recovery is None:
            yield f"{self.title}: learning did not resume."
        if not self.saves:
            yield f"{self.title}: nobody was labeling."
        if failures and not self.stops_labeling:
            yield f"{self.title}: {failures} requests failed."
        if self.longest_wait > longest_wait and not self.stops_labeling:
            yield f"{self.title}: a label waited {self.longest_wait:.1f} s."

    def row(self, ledger: Ledger) -> str:
        labels = {save.id for save in self.saves if save.answers}
        recovery = "never" if self.recovery is None else f"{self.recovery:.0f} s"
        counts = len(labels), len(labels & ledger.lost), len(labels & ledger.doubled)
        cells = self.title, *map(str, counts), f"{self.longest_wait:.2f} s", recovery
        return f"| {' | '.join(cells)} |"


@dataclass
class Drill:
    longest_wait: float = LONGEST_WAIT
    rows: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    log: str = ""

    def __str__(self) -> str:
        head = "| Fault | Labels acknowledged | Lost | Doubled | Longest wait | Next round after |"
        table = "\n".join([head, "|---|--:|--:|--:|--:|--:|", *self.rows])
        return "\n\n".join([table, *self.problems])

    def run(self, names: Collection[str] = FAULTS) -> "Drill":
        if chosen := [name for name in ON_POSTGRES if name in names]:
            with (
                servers.postgres() as database,
                servers.redis() as broker,
                staged(database.url, broker.url) as stage,
            ):
                known = {
                    "web": Fault("Web server killed", faults.kill_web, stops_labeling=True),
                    "worker": Fault("Worker killed in mid-round", faults.kill_worker_in_mid_round),
                    "redis": Fault("Redis killed, its data lost", partial(faults.crash, broker)),
                    "postgres": Fault(
                        "PostgreSQL killed", partial(faults.crash, database), stops_labeling=True
                    ),
                }
                self._endure(stage, [known[name] for name in chosen])
        if chosen := [name for name in ON_SQLITE if name in names]:
            known = {
                "ids": Fault(f"SQLite imports {faults.LISTED_IDS:,} ids", faults.import_ids),
                "dump": Fault(f"SQLite imports {faults.DUMPED_EDITS:,} edits", faults.import_dump),
            }
            with staged() as stage:
                self._endure(stage, [known[name] for name in chosen])
        return self

    def _endure(self, stage: Stage, chosen: list[Fault]) -> None:
        starts = []
        with stage.under_load():
            if _recovery(stage) is None:
                self.problems.append("Learning never began.")
            for fault in chosen:
                print(time.strftime("%X"), fault.title, file=sys.stderr)
                starts.append(time.monotonic())
                fault.cause(stage)
                fault.recovery = _recovery(stage)
        if not _eventually(partial(_has_learned, stage, *stage.rows(LABELLED)[0])):
            self.problems.append("No round learned from the last labels.")
        ledger = Ledger(stage)
        for fault, start, end in zip(chosen, starts, [*starts[1:], inf], strict=True):
            fault.saves = [x for x in stage.saves if start <= x.pressed_at + x.wait < end]
            self.rows.append(fault.row(ledger))
            self.problems += fault.problems(self.longest_wait)
        self.problems += ledger.problems()
        self.log += stage.site.log


def _recovery(stage: Stage) -> float | None:
    """Seconds until everyone is labeling again, and a round has learned from what they gave."""
    start = time.monotonic()

    def is_everyone_back() -> bool:
        return all(x.acknowledged and x.acknowledged[-1].pressed_at > start for x in stage.crowd)

    if _eventually(is_everyone_back) and _eventually(
        partial(_has_learned, stage, *stage.rows(LABELLED)[0])
    ):
        return time.monotonic() - start
    return None


def _has_learned(stage: Stage, last_label: int, training_tasks: int) -> bool:
    rounds = stage.rows(LEARNED)
    return any(label >= last_label and tasks >= training_tasks for label, tasks in rounds)


def _eventually(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + RECOVERY_SECONDS
    while not (is_met := condition()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return is_met
