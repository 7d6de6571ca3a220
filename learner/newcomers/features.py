"""A newcomer as a row: a summary of their edits' scores, of one size however many there are."""

from statistics import fmean

import numpy as np

from learner.features.packing import Features, Measures
from learner.newcomers.betas import Summary, usable
from learner.newcomers.facts import FirstEdits
from learner.table import PRIOR, Array, Table

SUMMARY = ("scored_edits", "mean_log_score", "mean_log_complement")
MEAN, LOWEST, HIGHEST = "mean_score", "lowest_score", "highest_score"
SUSPECT_SHARE = 0.25


class NewcomerFeatures(Features):
    version = "newcomer-1"
    names = (*SUMMARY, MEAN, LOWEST, HIGHEST, PRIOR)

    def read(self, facts: FirstEdits) -> Measures:
        scores = usable(facts.scores)
        if not scores:
            return Measures([0, *[None] * (len(self.names) - 1)])
        bad_faith = -facts.start.log_odds(scores) if facts.start else None
        return Measures([*Summary.of(scores), fmean(scores), min(scores), max(scores), bad_faith])


def holds_newcomers(table: Table) -> bool:
    return set(SUMMARY) <= set(table.names)


def summaries(table: Table) -> Summary:
    return Summary(*np.nan_to_num(table.columns(SUMMARY)).astype(float).T)


def suspects(table: Table) -> Array | None:
    """The newcomers with the highest scores, among whom to look for bad faith before any model."""
    means = table.column(MEAN)
    if not holds_newcomers(table) or np.isnan(means).all():
        return None
    return np.asarray(means >= np.nanquantile(means, 1 - SUSPECT_SHARE))
