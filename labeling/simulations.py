"""Replaying active learning on labels that exist already."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from joblib import Parallel, delayed

from labeling import priors
from labeling.comparisons import seed_tasks
from labeling.errors import Refusal
from labeling.features import rebuild_stale, stored_features
from labeling.history import build_item
from labeling.locks import run_claimed
from labeling.models import Comparison, Item, Wiki
from labeling.progress import Progress, Stage, silent
from labeling.sources.choices import choose
from labeling.sources.dumps import in_history_order, read_all, read_site
from labeling.sources.files import is_feature_table, read_edits, read_feature_table
from labeling.sources.listed import entry_and_diff
from labeling.sources.pairing import diff_entries
from labeling.sources.sampling import PoolRules
from labeling.strategies import load_plugins, strategy_names
from learner import simulation
from learner.acquisition import strategy_named
from learner.choices import DEFAULT_MODEL
from learner.curves import Point
from learner.features import FeatureSet
from learner.features.packing import Features
from learner.kinds import features_for
from learner.prior import History
from learner.sampling import in_audit_partition
from learner.table import Array, Table

logger = logging.getLogger(__name__)

COMPARED_LABELS, COMPARED_SEEDS = 400, 3


@dataclass(frozen=True)
class Experiment:
    table: Table
    answers: Array
    features: Features
    history: History | None = None
    revert_suggests: bool | None = True


def read_labelled(path: Path, label: str, features: FeatureSet) -> tuple[Table, Array]:
    """Labelled edits, or a feature table. Rows with no answer are left out."""
    if is_feature_table(path):
        found = read_feature_table(path, label=label)
        if found.ignored:
            logger.warning(_("Columns of words are left out: %s"), ", ".join(found.ignored))
        table, answers = Table.of_numbers(found.names, found.values), found.labels
    else:
        packed, answers, seen = [], [], set()
        for edit in read_edits(path):
            entry, diff = entry_and_diff(edit)
            if diff is None:
                raise edit.row.refusal(_("revision %d has no text") % edit.rev_id)
            if edit.rev_id not in seen:  # A repeat could land on both sides of the split.
                seen.add(edit.rev_id)
                packed.append(_packed(build_item(Wiki(), entry, diff, features)))
                answers.append(edit.row.boolean(label))
        table = features.table(packed)
    sure = np.flatnonzero([answer is not None for answer in answers])
    if not len(sure):
        raise Refusal(
            _("%(path)s: no row has a label under “%(label)s”.") % {"path": path, "label": label}
        )
    return table[sure], np.array(answers, dtype=bool)[sure]


def read_history(
    paths: Sequence[Path], features: FeatureSet, progress: Progress = silent, *, before: float = inf
) -> History:
    """The history that importing these dumps would give a campaign's prior, as of `before`."""
    wiki = Wiki(name=read_site(paths[0]).wiki_name)
    paths = in_history_order(paths)
    revisions = (
        each for each in read_all(paths, progress, Stage.SURVEY) if each.timestamp < before
    )
    found = choose(wiki.name, revisions, PoolRules())
    entries = [e for e in found.entries if not in_audit_partition(wiki.name, e.rev_id)]
    packed, outcomes = [], []
    for entry, diff in diff_entries(entries, read_all(paths, progress, Stage.DIFFS)):
        item = build_item(wiki, entry, diff, features, found.sample)
        packed.append(_packed(item))
        edit = item.edit
        outcomes.append((edit.reverted_for_damage, edit.sample_probability, edit.editor_edits))
    return History.of(features.table(packed), outcomes)


def run(
    experiment: Experiment,
    strategies: Sequence[str],
    *,
    budget: int,
    seeds: int,
    kind: str = DEFAULT_MODEL,
    processes: int = 1,
    progress: Progress = silent,
) -> Iterator[Point]:
    try:
        trials = [simulation.halves(experiment.table, experiment.answers, n) for n in range(seeds)]
    except simulation.Unsplittable:
        raise Refusal(
            _("Each half of the data needs both answers, and there are too few.")
        ) from None
    plugins = load_plugins()
    jobs = (
        delayed(simulation.compare)(
            replace(trial, revert_suggests=experiment.revert_suggests),
            {name: strategy_named(name, plugins) for name in strategies},
            history=experiment.history,
            features=experiment.features,
            budget=budget,
            seed=seed,
            kind=kind,
        )
        for seed, trial in enumerate(trials)
    )
    with progress(Stage.SIMULATION, seeds) as advance:
        for points in Parallel(min(processes, seeds), return_as="generator", max_nbytes=None)(jobs):
            yield from points
            advance(1)


def _packed(item: Item) -> bytes:
    return bytes(item.features or b"")


def run_comparison(comparison_id: int) -> None:
    run_claimed(Comparison.objects.filter(pk=comparison_id), "points", _compare)


def _compare(comparison: Comparison) -> list[dict[str, Any]]:
    campaign = comparison.campaign
    target = next(t for t in campaign.form.questionnaire.targets if t.name == comparison.question)
    stored = stored_features(campaign)
    used = features_for(campaign.kind, campaign.recipe.families)
    tasks = seed_tasks(campaign).order_by("pk")
    rebuild_stale(Item.objects.filter(tasks__in=tasks), stored, campaign.kind)
    rows: list[tuple[Any, Any]] = list(tasks.values_list("item__features", "verdict"))
    rows = [row for row in rows if target.answer_in(row[1]) is not None]
    history = None
    if isinstance(stored, FeatureSet):
        _item_ids, whole = priors.load_history(campaign.wiki, stored)
        history = replace(whole, table=used.narrow(whole.table))
    experiment = Experiment(
        table=used.narrow(stored.table(packed for packed, _verdict in rows)),
        answers=np.array([target.answer_in(verdict) for _packed, verdict in rows]),
        features=used,
        history=history,
        revert_suggests=target.revert_suggests,
    )
    names = list(dict.fromkeys([*strategy_names(), campaign.strategy]))
    points = run(
        experiment, names, budget=COMPARED_LABELS, seeds=COMPARED_SEEDS, kind=campaign.model
    )
    return [asdict(point) for point in points]
