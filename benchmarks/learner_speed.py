"""Features an edit, and one round: python -m benchmarks.learner_speed [POOL_SIZE]"""

import random
import resource
import sys
import time

from benchmarks import corpus
from benchmarks.site import campaign_with_pool
from labeling.learning.labelled_files import read_history
from labeling.learning.rounds import run_round_now
from labeling.models import Label, Task, Wiki
from labeling.sources.files import read_edits
from labeling.sources.listed import entry_and_diff
from labeling.store import history
from labeling.support.database import update_rows
from learner import prior
from learner.features import FeatureSet
from learner.threads import one_thread

LABELS = 2000


@one_thread
def edits_a_second() -> float:
    """Diff, fixed features, learned features and the prior's score, from the two texts."""
    features = FeatureSet()
    trained = prior.fit(read_history(corpus.dumps(corpus.ROCKET), features), features)
    edits = list(read_edits(corpus.CORPUS / "edits/rocket.jsonl.xz"))
    start = time.perf_counter()
    items = (history.build_item(Wiki(), *entry_and_diff(edit), features) for edit in edits)
    trained.extend(features.table(item.features for item in items))
    return len(edits) / (time.perf_counter() - start)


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
    seconds = []
    for _ in range(4):
        start = time.perf_counter()
        assert run_round_now(campaign).tasks_trained_on == LABELS
        seconds.append(round(time.perf_counter() - start, 1))
    return seconds


if __name__ == "__main__":
    print(f"Diff and default features: {edits_a_second():.0f} edits a second")
    first, *later = time_rounds(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    print(f"First round, which trains and applies the prior: {first} s. Later rounds: {later} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")
