"""What a round learns: a model for each target, and the order in which to serve the pool."""

import json
import random
from collections.abc import Set
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from django.db.models import BooleanField, F, Q, TextField, Value
from django.db.models.functions import Cast

from labeling import intake
from labeling.forms.questions import Target
from labeling.kinds import kind_of
from labeling.learning import priors, sizes
from labeling.learning.reading import Reader
from labeling.learning.strategies import load_plugins
from labeling.models import Campaign, Recipe, Split, Task
from labeling.models.tasks import PEOPLE, POSITION_BITS, TaskQuerySet
from labeling.store.features import stored_features
from labeling.support.batching import batches
from learner import thinning
from learner.acquisition import strategy_named
from learner.auditing import revert_evidence
from learner.features import FeatureSet
from learner.kinds import features_for
from learner.loop import SHORTLIST, take_turn
from learner.model import Labels, Model
from learner.published import Published
from learner.table import Array

QUEUE_LENGTH = 500
MOST_REBUILT = 5000  # Of a large pool's shortlist, in one round.
VERDICT = Cast("verdict", TextField())  # A campaign has few different ones, each parsed once.


@dataclass
class Lesson:
    recipe: Recipe
    reader: Reader
    labels: dict[str, Labels] = field(default_factory=dict)
    taught: dict[str, list[int]] = field(default_factory=dict)  # The tasks of those labels.
    figures: dict[str, dict[str, int]] = field(default_factory=dict)  # Before any thinning.
    revert_evidence: dict[str, tuple[float, float]] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    ranking: list[int] = field(default_factory=list)
    strategy: str = ""
    tasks_trained_on: int = 0
    is_thinned: bool = False
    left_stale: bool = False  # It met more stale features than it would rebuild.

    @property
    def prior_id(self) -> int:
        return self.reader.prior.pk if self.reader.prior else 0

    def published(self) -> Published:
        return Published(self.reader.features, self.reader.trained_prior, self.models)


def learn(
    campaign: Campaign,
    *,
    seed: int,
    recipe: Recipe | None = None,
    ranks: bool = True,
    without: Set[int] = frozenset(),
) -> Lesson:
    """`without` names tasks whose labels it must not see."""
    intake.refresh(campaign)
    lesson = Lesson(recipe or campaign.recipe, reader_for(campaign))
    _read_labels(campaign, lesson, without)
    tasks = campaign.tasks.filter(split=Split.TRAIN).open()
    # Every model scores every candidate, so a form with many options looks at fewer.
    size = 2 * SHORTLIST // max(2, len(lesson.labels))
    size //= 2 if lesson.is_thinned else 1  # Training takes the time instead.
    shortlist = _shortlist(tasks.exclude(verdict_source__in=PEOPLE), size, seed)
    if is_large := sizes.has_large_pool(campaign):
        shortlist = _affordable(shortlist, lesson)
    table, candidates = lesson.reader.read(shortlist, _suspect(campaign), caches=not is_large)
    turn = take_turn(
        lesson.labels,
        features_for(campaign.kind, lesson.recipe.families).narrow(table),
        strategy=strategy_named(campaign.strategy, load_plugins()),
        count=QUEUE_LENGTH if ranks else 0,
        seed=seed,
        kind=lesson.recipe.model,
        suspect=np.array([row[1] for row in candidates], dtype=bool),
    )
    # Tasks that wait for a second opinion come first, or verdicts would never be completed.
    started = sorted(tasks.judged().values_list("position", "pk")[:QUEUE_LENGTH])
    lesson.ranking = [pk for _position, pk in started] + [candidates[row][0] for row in turn.order]
    lesson.models, lesson.strategy = turn.models, turn.stand_in or campaign.strategy
    return lesson


def reader_for(campaign: Campaign) -> Reader:
    """A large pool makes do with an older prior, while a chore trains the next."""
    features = stored_features(campaign)
    if not isinstance(features, FeatureSet):
        return Reader(campaign.kind, features)
    older = sizes.has_large_pool(campaign) and priors.latest_prior(campaign.wiki, features)
    return Reader(campaign.kind, features, older or priors.current_prior(campaign.wiki, features))


def answers_to(target: Target, verdicts: list[str | None]) -> Array:
    """From `VERDICT`s. NaN where there is no answer."""
    answer = cache(lambda verdict: target.answer_in(json.loads(verdict or "null")))
    return np.array(list(map(answer, verdicts)), float)


def _suspect(campaign: Campaign) -> Any:
    hint = kind_of(campaign).SUSPECT
    return F(f"item__{hint}") if hint else Value(None, BooleanField())


def _read_labels(campaign: Campaign, lesson: Lesson, without: Set[int]) -> None:
    verdicts = _verdicts(campaign, lesson.recipe)
    for task_id in without:
        verdicts.pop(task_id, None)
    task_ids, targets = np.array(list(verdicts), int), campaign.form.questionnaire.targets
    answers = {each.name: answers_to(each, list(verdicts.values())) for each in targets}
    most = sizes.most_trained_on(campaign)
    kept = {name: thinning.thin(task_ids, given, most) for name, given in answers.items()}
    wanted = {pk for rows, _weights in kept.values() for pk in task_ids[rows].tolist()}
    table, found = lesson.reader.read(wanted, "pool_probability", _suspect(campaign))
    table = features_for(campaign.kind, lesson.recipe.families).narrow(table)
    found_ids, probabilities, reverts = np.array(found, float).reshape(-1, 3).T
    reverted = np.minimum(reverts, 1)  # A newcomer's is a count.

    lesson.tasks_trained_on = len(verdicts)
    for target in targets:
        name, suggests, given = target.name, target.revert_suggests, answers[target.name]
        rows, weights = kept[name]
        _both, ours, at = np.intersect1d(task_ids[rows], found_ids, return_indices=True)
        said = given[rows[ours]]
        lesson.labels[name] = Labels(
            table[at], said == 1, probabilities[at], suggests, weights[ours]
        )
        lesson.taught[name] = task_ids[rows[ours]].tolist()
        lesson.figures[name] = {"yes": int((given == 1).sum()), "no": int((given == 0).sum())}
        lesson.is_thinned |= len(rows) < sum(lesson.figures[name].values())
        lesson.revert_evidence[name] = revert_evidence(
            reverted[at], said, np.nan_to_num(1 / probabilities[at], nan=1), suggests
        )


def _verdicts(campaign: Campaign, recipe: Recipe) -> dict[int, str | None]:
    """Of the tasks that may train, in order. One that is ready has features for certain."""
    tasks = campaign.tasks.filter(
        split=Split.TRAIN, verdict_source__in=[*PEOPLE, *recipe.extra_sources]
    )
    rows = tasks.labelled().values_list("pk", VERDICT)
    others = Q(state=Task.State.WAITING) | Q(state=Task.State.WITHDRAWN)
    ready = rows.filter(state=Task.State.READY)
    return dict(sorted([*ready, *rows.filter(others, item__features__isnull=False)]))


def _shortlist(tasks: TaskQuerySet, size: int, seed: int) -> list[int]:
    """A stretch of the stored random order, so that a round's cost stops growing with the pool."""
    ordered = tasks.order_by("position").values_list("pk", flat=True)
    start = random.Random(seed).getrandbits(POSITION_BITS)
    task_ids = list(ordered.filter(position__gte=start)[:size])
    return [*task_ids, *ordered.filter(position__lt=start)[: size - len(task_ids)]]


def _affordable(shortlist: list[int], lesson: Lesson) -> list[int]:
    """A shorter stretch is as fair a sample as a longer one."""
    stale = Task.objects.filter(item__features__isnull=False).exclude(
        item__features_version=lesson.reader.features.version
    )
    taken, rebuilt = [], 0
    for batch in batches(shortlist, MOST_REBUILT // 5):
        if rebuilt >= MOST_REBUILT:
            lesson.left_stale = True
            break
        taken += batch
        rebuilt += stale.filter(pk__among=batch).count()
    return taken
