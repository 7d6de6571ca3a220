"""What must hold afterwards, by the export and the tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from uuid import UUID

from benchmarks.drill.stage import LABELS_PER_TASK, Stage

MISCOUNTED_TASKS = f"""
    SELECT id FROM labeling_task AS task
    WHERE vote_count != (
        SELECT count(*) FROM labeling_label WHERE task_id = task.id AND superseded_at IS NULL
    ) OR vacancies + vote_count + (
        SELECT count(*) FROM labeling_assignment WHERE task_id = task.id AND state = 'leased'
    ) != {LABELS_PER_TASK}
"""
COUNTERS = """
    SELECT username, tasks_labelled
    FROM labeling_membership JOIN labeling_user ON labeling_user.id = user_id
"""
LABELS = """
    SELECT username, task_id, rev_id, save_id FROM labeling_label
    JOIN labeling_user ON labeling_user.id = user_id
    JOIN labeling_task ON labeling_task.id = task_id
    JOIN labeling_edit USING (item_id)
"""


class Ledger:
    """What the volunteers were told, against what the site has."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.lost: set[str] = set()  # By the id of the save.
        self.doubled: set[str] = set()
        labels, exported = stage.rows(LABELS), stage.site.export("--votes")
        tasks = {rev_id: task for _, task, rev_id, _ in labels}
        stored = {UUID(str(save_id)).hex for *_, save_id in labels if save_id}
        rows = Counter((name, task) for name, task, *_ in labels)
        votes, told = defaultdict(list), defaultdict(list)
        for row in exported:
            for vote in row["votes"]:
                votes[vote["labeler"], tasks[row["rev_id"]]].append(vote["answers"])
        for save in stage.saves:
            if save.answers:
                told[save.labeler, save.task].append(save)

        for key, saves in told.items():
            last = saves[-1]
            self.lost.update(save.id for save in saves if save.id not in stored)
            if not any(last.answers.items() <= answers.items() for answers in votes[key]):
                self.lost.add(last.id)
            if len(votes[key]) > 1 or rows[key] > len(saves):
                self.doubled.add(last.id)
        self.unasked = (rows.keys() | votes.keys()) - told.keys()
        self.crowded = [row["rev_id"] for row in exported if len(row["votes"]) > LABELS_PER_TASK]
        self.tasks_labelled = Counter(name for name, _ in told)

    def problems(self) -> Iterator[str]:
        stage = self.stage
        found = {
            "Acknowledged labels lost": self.lost,
            "Labels doubled": self.doubled,
            "Labels that nobody gave": self.unasked,
            "Answers refused": [why for each in stage.crowd for why in each.refusals],
            "Answers never acknowledged": [save for each in stage.crowd for save in each.outbox],
            "Tasks with too many votes": self.crowded,
            "Tasks over-assigned": [row for row in stage.miscounted if row[1] > LABELS_PER_TASK],
            "Tasks whose vacancies were wrong at some moment": [
                row for row in stage.miscounted if sum(row[1:]) != LABELS_PER_TASK
            ],
            "Tasks whose counts are wrong at the end": stage.rows(MISCOUNTED_TASKS),
            "People whose counter is wrong": [
                name for name, count in stage.rows(COUNTERS) if count != self.tasks_labelled[name]
            ],
        }
        for what, cases in found.items():
            if cases:
                yield f"{what}: {len(cases)}, such as {next(iter(cases))}."
