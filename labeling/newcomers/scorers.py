"""The edit model that scores newcomers' edits, and what its own labelled edits say of scores."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import log1p

import numpy as np

from labeling.errors import Refusal
from labeling.forms.questions import Target
from labeling.intake.edit import measure_entries
from labeling.learning import priors
from labeling.learning.scoring import current_model
from labeling.learning.training import learn
from labeling.models import Campaign, Kind, RevertPrior, Split, Wiki
from labeling.newcomers.roster import damage_targets, means_damage
from labeling.sources.entries import Entry
from labeling.store.features import feature_set_of
from learner import model, neighbours
from learner.estimators import Scale
from learner.newcomers.betas import Betas
from learner.newcomers.fitting import fit_betas, smoothed_log_odds
from learner.published import Published
from learner.table import Array, Table
from learner.threads import one_thread

MATERIAL_GROWTH = 0.25  # In a scorer's labels.
START_EDITS, FOLDS = 2000, 3
REVERTED = "reverted"


@dataclass
class Scorer:
    wiki: Wiki
    published: Published
    stamp: str  # Changes only when scores may have changed enough to matter.
    campaign: Campaign | None = None  # None for the wiki's revert prior.
    target: Target | None = None

    def score(self, rev_ids: Iterable[int]) -> dict[int, float]:
        """Each edit's probability of damage, if its text is here or on the wiki."""
        if self._name not in self.published.models:
            return {}
        found = self._measure(rev_ids)
        scores = self._damage(self.published.features.table(found.values()))
        return dict(zip(found, scores.round(6).tolist(), strict=True))

    def is_source_of(self, stamp: str) -> bool:
        """Perhaps at an earlier stage of its training."""
        return stamp.partition("/")[0] == self.stamp.partition("/")[0]

    @cached_property
    def start(self) -> Betas | None:
        return self._start_from_verdicts() or self._start_from_reverts()

    @cached_property
    def for_audit(self) -> "Scorer":
        """Fitted without audited newcomers' edits, whose scores would give their labels away."""
        if not (self.campaign and self._audited_tasks):
            return self
        lesson = learn(self.campaign, seed=0, ranks=False, without=self._audited_tasks)
        return replace(self, published=lesson.published())

    @cached_property
    def _audited_tasks(self) -> set[int]:
        """The campaign's training labels on edits of newcomers in the audit partition."""
        assert self.campaign
        parts = priors.of_audited_newcomers().filter(whole__wiki=self.wiki)
        audited = set(parts.values_list("edit__edit__rev_id", flat=True))
        tasks = self.campaign.tasks.labelled().filter(split=Split.TRAIN)
        rows = tasks.values_list("pk", "item__edit__rev_id", "item__edit__merged")
        return {pk for pk, last, merged in rows if not audited.isdisjoint([last, *(merged or ())])}

    @property
    def _name(self) -> str:
        return self.target.name if self.target else REVERTED

    def _measure(self, rev_ids: Iterable[int]) -> dict[int, bytes]:
        unique = list(dict.fromkeys(rev_ids))
        edits = [(Entry(rev_id), None) for rev_id in unique]
        measured = measure_entries(self.wiki, edits, self.published.features)
        pairs = zip(unique, measured, strict=True)
        return {rev_id: packed for rev_id, packed in pairs if isinstance(packed, bytes)}

    def _damage(self, table: Table) -> Array:
        if not len(table):
            return np.empty(0)
        return self._oriented(self.published.probabilities(table)[self._name])

    def _oriented(self, probabilities: Array) -> Array:
        is_inverse = self.target is not None and not means_damage(self.target)
        return 1 - probabilities if is_inverse else probabilities

    def _start_from_verdicts(self) -> Betas | None:
        if not (self.campaign and self.target):
            return None
        tasks = self.campaign.tasks.judged().filter(
            split=Split.TRAIN, item__edit__merged__isnull=True
        )
        tasks = tasks.exclude(pk__among=list(self._audited_tasks))
        tasks = tasks.exclude(item__features=None).order_by("position")[:START_EDITS]
        rows = list(tasks.values_list("item__edit__rev_id", "verdict", "pool_probability"))
        if not (packed := self._measure(row[0] for row in rows)):
            return None
        rows = [row for row in rows if row[0] in packed]
        chances = np.array([row[2] for row in rows], float)

        def answers_to(target: Target) -> Array:
            return np.array([target.answer_in(row[1]) for row in rows], float)

        table = self.published.features.table(packed.values())
        scores = self._out_of_sample(table, answers_to(self.target), chances)
        targets = damage_targets(self.campaign)
        for target in sorted(targets, key=lambda each: each.name != "goodfaith"):
            answers = answers_to(target)
            is_good = 1 - answers if means_damage(target) else answers
            if betas := _weighted_betas(scores, is_good, chances):
                return betas
        return None

    @one_thread
    def _out_of_sample(self, table: Table, answers: Array, chances: Array) -> Array:
        """A model is far surer of the edits that it learned from than it will be of newcomers'."""
        assert self.campaign
        assert self.target
        table = self.published.prior.extend(table) if self.published.prior else table
        fold, _clear = neighbours.folds(table.places, FOLDS)
        scores = np.full(len(table), np.nan)
        for number in np.unique(fold):
            rest = np.flatnonzero((fold != number) & ~np.isnan(answers))
            labels = model.Labels(
                table[rest], answers[rest] == 1, chances[rest], self.target.revert_suggests
            )
            held_out = np.flatnonzero(fold == number)
            if fitted := model.fit(labels, table[held_out], kind=self.campaign.model):
                scores[held_out] = fitted.probability(table[held_out])
        return self._oriented(scores)

    def _start_from_reverts(self) -> Betas | None:
        """The prior scores each edit of its history with a fold that did not see it."""
        _item_ids, history = priors.load_history(self.wiki, feature_set_of(self.wiki))
        history = history[np.random.default_rng(0).permutation(len(history.reverted))[:20_000]]
        stood = 1.0 - history.reverted
        return _weighted_betas(self._damage(history.table), stood, history.sample_probabilities)


def scorer_for(campaign: Campaign) -> Scorer | None:
    """The chosen campaign's model, or else the newest, or else the wiki's revert prior."""
    others = campaign.wiki.campaigns.filter(kind=Kind.EDIT).exclude(current_round=None)
    chosen = others.filter(pk=campaign.scorer_id) if campaign.scorer_id else others
    found = filter(None, map(_model_of, chosen.order_by("-pk")))
    return next(found, None) or _revert_prior(campaign.wiki)


def _model_of(campaign: Campaign) -> Scorer | None:
    if not (targets := damage_targets(campaign)):
        return None
    try:
        published = current_model(campaign)
    except Refusal:
        return None
    if not (target := next((each for each in targets if each.name in published.models), None)):
        return None
    rounds = campaign.rounds.filter(model__isnull=False)
    labels, prior_id = rounds.values_list("tasks_trained_on", "model__prior").latest("pk")
    stage = int(log1p(labels) / log1p(MATERIAL_GROWTH))
    stamp = f"{campaign.pk}/{prior_id}/{stage}/{campaign.recipe.name}/{target.name}"
    return Scorer(campaign.wiki, published, stamp[:255], campaign, target)


def _revert_prior(wiki: Wiki) -> Scorer | None:
    features = feature_set_of(wiki)
    stored: RevertPrior = priors.current_prior(wiki, features)
    if not stored.is_trained:
        return None
    models = {REVERTED: model.Model(Scale([], []), [], prior_weight=1)}
    return Scorer(wiki, Published(features, priors.load(stored), models), f"prior/{stored.pk}")


def _weighted_betas(scores: Array, is_good: Array, chances: Array) -> Betas | None:
    """Each edit counts for the edits that it stands for. NaN is unknown."""
    listed = np.isnan(chances)
    weights = 1 / chances
    weights[listed] = 1 if listed.all() else weights[~listed].mean()
    sides = [(is_good == answer) & ~np.isnan(scores) for answer in (1, 0)]
    if not all(side.any() for side in sides):
        return None
    shares = [weights[side].sum() / weights.mean() for side in sides]
    desirable, other = (_resampled(scores[side], weights[side]) for side in sides)
    return fit_betas(desirable, other, smoothed_log_odds(*shares))


def _resampled(scores: Array, weights: Array) -> list[float]:
    """As many scores, at even steps through the weighted distribution."""
    order = np.argsort(scores)
    steps = (np.arange(len(scores)) + 0.5) / len(scores) * weights.sum()
    return list(scores[order][np.searchsorted(np.cumsum(weights[order]), steps)])
