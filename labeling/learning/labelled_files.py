"""Files and dumps as the learner's tables, for simulations. Nothing is stored."""

import logging
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import cast

import numpy as np
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.imports.answers import read_target
from labeling.imports.recognising import first_row
from labeling.intake import intake_of, named
from labeling.models import Campaign, Kind, Wiki
from labeling.sources.choices import choose
from labeling.sources.dumps import in_history_order, read_all, read_site
from labeling.sources.files import is_feature_table, read_feature_table, read_rows
from labeling.sources.pairing import diff_entries
from labeling.sources.sampling import PoolRules
from labeling.store.history import build_item
from labeling.support.batching import batches
from labeling.support.characters import printable
from labeling.support.progress import Progress, Stage, silent
from learner.features import FeatureSet
from learner.features.packing import Features
from learner.prior import History
from learner.sampling import in_audit_partition
from learner.table import Array, Table

logger = logging.getLogger(__name__)

OBSERVATION_KEYS = {"auto_labeled", "autolabel"}  # As exports and editquality's files have.


def read_labelled(
    path: Path, label: str, features: Features, kind: str = Kind.EDIT
) -> tuple[Table, Array]:
    """Labelled items, or a feature table. Rows with no answer are left out."""
    if kind == Kind.EDIT and is_feature_table(path):
        _refuse_observations(path, label)
        found = read_feature_table(path, label=label)
        if found.ignored:
            logger.warning(
                _("Columns of words are left out: %s"), printable(", ".join(found.ignored))
            )
        table, answers = Table.of_numbers(found.names, found.values), found.labels
    else:
        pairs = list(_measured(path, label, features, kind))
        table, answers = features.table(pair[0] for pair in pairs), [pair[1] for pair in pairs]
    sure = np.flatnonzero([answer is not None for answer in answers])
    if not len(sure):
        raise Refusal(
            _("%(path)s: no row has a label under “%(label)s”.") % {"path": path, "label": label}
        )
    return table[sure], np.array(answers, dtype=bool)[sure]


def _refuse_observations(path: Path, label: str) -> None:
    """Their reverts and other verdicts would pass for features, and flatter the model."""
    row = first_row(path)
    others = row.values.keys() - {row.find(label), "wiki"}
    if others == {"rev_id"} or others & OBSERVATION_KEYS:
        raise Refusal(
            _("%s has labels but no text. Import it, then simulate on: winnow export ID --text")
            % path.name
        )


def _measured(
    path: Path, label: str, features: Features, kind: str
) -> Iterator[tuple[bytes, bool | None]]:
    campaign, seen = Campaign(wiki=Wiki(), kind=kind), set()
    intake = intake_of(campaign)
    for rows in batches(read_rows(path), 200):
        batch = []
        for row in rows:
            row.values.pop("wiki", None)  # Any wiki's items will do.
            if (listed := intake.read(row, campaign)).key not in seen:
                seen.add(listed.key)  # A repeat could land on both sides of the split.
                batch.append(listed)
        for listed, packed in zip(batch, intake.measure(campaign, batch, features), strict=True):
            if not isinstance(packed, bytes):
                raise listed.row.refusal(_("%s has no text or scores") % named(listed))
            yield packed, read_target(listed.row, label)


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
        packed.append(cast(bytes, item.features))
        edit = item.edit
        outcomes.append((edit.reverted_for_damage, edit.sample_probability, edit.editor_edits))
    return History.of(features.table(packed), outcomes)
