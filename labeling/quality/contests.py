"""Training a challenger beside the champion, and comparing them on the same audit labels."""

from labeling.learning.training import learn
from labeling.learning.trials import run_claimed
from labeling.models import Challenger, Recipe
from labeling.quality.frames import load_frame
from learner.evaluation import difference, proportion
from learner.threads import one_thread


def run_contest(challenger_id: int) -> None:
    run_claimed(Challenger.objects.filter(pk=challenger_id), "results", _compare)


@one_thread
def _compare(challenger: Challenger) -> dict[str, dict[str, object]]:
    campaign = challenger.campaign
    recipes = Recipe.of(challenger.champion), Recipe.of(challenger.recipe)
    lessons = [learn(campaign, seed=0, recipe=recipe, ranks=False) for recipe in recipes]
    frame = load_frame(campaign, lessons[0])
    results: dict[str, dict[str, object]] = {}
    for name, audit in frame.audits.items():
        if not audit.is_enough or not all(name in lesson.models for lesson in lessons):
            continue
        old, new = (lesson.models[name].probability(frame.table) for lesson in lessons)
        evidence = frame.evidence(name, old, new)
        before, after = evidence.areas(old), evidence.areas(new)
        results[name] = {
            figure: {
                "champion": proportion(before[figure]),
                "challenger": proportion(after[figure]),
                "difference": difference(after[figure], before[figure]),
            }
            for figure in before
        }
    return results
