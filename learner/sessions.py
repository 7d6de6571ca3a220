"""Features of several edits that are judged together: theirs, summed up, and all of their words."""

from collections.abc import Sequence

import numpy as np

from learner.edits import Edit
from learner.features import FeatureSet
from learner.features.packing import Features, Measures

EDITS = FeatureSet()
SUMMARIES = ("least", "mean", "most")
MAX_TOKENS = 4000  # In each bag.


class SessionFeatures(Features):
    version = f"session1{EDITS.version}"
    names = (
        *("edits", "pages", "duration"),
        *(f"{summary}_{name}" for summary in SUMMARIES for name in EDITS.names),
    )
    word_bags = EDITS.word_bags

    def read(self, edits: Sequence[Edit]) -> Measures:
        measures = [EDITS.read(edit) for edit in edits]
        values = np.ma.masked_invalid(np.array([each.values for each in measures], float))
        summaries = [each.filled(np.nan) for each in (values.min(0), values.mean(0), values.max(0))]
        times = [edit.timestamp for edit in edits if edit.timestamp]
        duration = (max(times) - min(times)).total_seconds() if times else None
        pages = len({edit.title for edit in edits if edit.title}) or None
        bags = {
            bag: list(dict.fromkeys(token for each in measures for token in each.bags.get(bag, ())))
            for bag in self.word_bags
        }
        return Measures(
            [len(edits), pages, duration, *np.concatenate(summaries)],
            {bag: tokens[:MAX_TOKENS] for bag, tokens in bags.items()},
        )
