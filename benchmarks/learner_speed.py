"""Features an edit, and one round."""

import json
import os
import random
import subprocess
import time
from pathlib import Path
from statistics import median

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from benchmarks import HOME, Missing, corpus, markdown, peers
from benchmarks.site import campaign_with_pool, seconds_for
from labeling.learning.labelled_files import read_history
from labeling.learning.rounds import run_round_now
from labeling.models import Label, Task, Wiki
from labeling.sources.files import ListedEdit, read_edits
from labeling.sources.listed import entry_and_diff
from labeling.store import history
from labeling.support.database import update_rows
from learner import prior
from learner.choices import FAMILIES
from learner.edits import Edit
from learner.features import FeatureSet
from learner.threads import one_thread

LABELS, POOL = 2000, 100_000
PEER_TAKES_EVERY = 10


@one_thread
def edits_a_second(edits: list[ListedEdit]) -> float:
    """Diff, fixed features, learned features and the prior's score, from the two texts."""
    features = FeatureSet()
    trained = prior.fit(read_history(corpus.dumps(corpus.ROCKET), features), features)
    start = time.perf_counter()
    items = (history.build_item(Wiki(), *entry_and_diff(edit), features) for edit in edits)
    trained.extend(features.table(item.features for item in items))
    return len(edits) / (time.perf_counter() - start)


def peer_edits_a_second(edits: list[ListedEdit]) -> float:
    stop_words = Path(HOME.name, "corpora/stopwords/english")  # NLTK would have to download these.
    stop_words.parent.mkdir(parents=True)
    stop_words.write_text("\n".join(ENGLISH_STOP_WORDS))
    keys = "text", "parent_text", "comment"
    lines = "\n".join(json.dumps({key: getattr(edit, key) for key in keys}) for edit in edits)
    command = [peers.python("revscoring"), peers.SCRIPTS / "revscoring_speed.py"]
    environment = os.environ | {"NLTK_DATA": HOME.name}
    return float(subprocess.check_output(command, input=lines, env=environment, text=True))


@one_thread
def microseconds(family: str, edits: list[Edit]) -> float:
    """To read an edit and apply what was learned, beyond the reading that all families share."""
    past, seconds = corpus.history(corpus.ROCKET), []
    examples = prior.Examples(past.table, past.reverted, past.weights)
    for features in (FeatureSet([family]), FeatureSet([])):
        knowledge = [(each, each.learn(examples)) for each in features.learned.values()]
        start = time.process_time()
        table = features.table(map(features.extract, edits))
        for each, known in knowledge * prior.FOLDS:
            each.apply(known, table)
        seconds.append(time.process_time() - start)
    return (seconds[0] - seconds[1]) / len(edits) * 1e6


def time_rounds(size: int) -> list[float]:
    campaign = campaign_with_pool(size)
    tasks = campaign.tasks.filter(split="train").order_by("position")
    rows = []
    for pk, reverted in tasks.values_list("pk", "item__edit__reverted_for_damage")[:LABELS]:
        damaging = reverted != (random.random() < 0.1)  # Noise keeps the trees from ending early.
        goodfaith = not damaging or random.random() < 0.3
        rows.append(({"damaging": damaging, "goodfaith": goodfaith}, "person", 1, 0, pk))
    update_rows(Task, ["verdict", "verdict_source", "vote_count", "vacancies"], rows)
    Label.objects.bulk_create(
        Label(campaign=campaign, task_id=pk, answers=answers) for answers, *_, pk in rows
    )
    seconds = [seconds_for(run_round_now, campaign) for _ in range(4)]
    assert campaign.rounds.latest("number").tasks_trained_on == LABELS
    return seconds


def tables(pool: int = POOL) -> str:
    listed = list(read_edits(corpus.file("edits/rocket.*")))
    try:
        peer = f"{peer_edits_a_second(listed[::PEER_TAKES_EVERY]):.1f}"
    except Missing:
        peer = "Not installed"
    ours, (first, *later) = edits_a_second(listed), time_rounds(pool)
    rows = [
        ["Edits of `rocket` diffed and read a second, one core", f"{ours:,.0f}", peer],
        [f"A round with {LABELS:,} labels and {pool:,} tasks", f"{median(later):.1f} s"],
        ["… that trains the prior too", f"{first:.1f} s"],
    ]
    edits = [
        Edit(diff, entry.title, entry.summary, entry.timestamp, size=entry.size)
        for entry, diff in map(entry_and_diff, listed)
    ]
    costs = ["µs an edit", *(round(microseconds(family, edits)) for family in FAMILIES)]
    return markdown.paragraphs(
        markdown.table(["", "Winnow", "revscoring"], rows),
        markdown.table(["Features", *(f"`{family}`" for family in FAMILIES)], [costs]),
    )


if __name__ == "__main__":
    print(tables())
