"""A sample of the edits in some dumps.

The files are read twice: once to find reverts and choose, and once for the chosen edits' text.
"""

from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import closing
from math import inf
from pathlib import Path

from labeling.progress import Progress, Stage, silent
from labeling.sources.dumps import Revision, read_revisions
from labeling.sources.entries import Entry
from labeling.sources.pairing import diff_entries
from labeling.sources.sampling import PoolRules, Sample
from labeling.sources.survey import Survey
from learner.diff import Diff


class DumpSample:
    def __init__(
        self,
        wiki: str,
        paths: Sequence[Path],
        rules: PoolRules,
        progress: Progress = silent,
        *,
        before: float = inf,
    ) -> None:
        """Revisions saved from `before` on are passed over, as if the dumps were made then."""
        self._paths, self._progress = sorted(paths, key=_first_revision), progress
        survey = Survey(
            (revision for revision in self._read(Stage.SURVEY) if revision.timestamp < before),
            namespaces=rules.namespaces,
            radius=rules.revert_radius,
            merge_consecutive=rules.merge_consecutive,
        )
        with closing(survey):
            self.reverted = survey.count_eligible(reverted_for_damage=True)
            self.others = survey.count_eligible(reverted_for_damage=False)
            self.excluded = survey.count_excluded()
            self.sample = Sample.plan(wiki, rules, reverted=self.reverted, others=self.others)
            self.entries = list(survey.entries(self.sample.is_stored))

    def diffs(self, entries: Collection[Entry]) -> Iterator[tuple[Entry, Diff]]:
        with closing(self._read(Stage.DIFFS)) as revisions:
            yield from diff_entries(entries, revisions)

    def _read(self, stage: Stage) -> Generator[Revision, None, None]:
        with self._progress(stage, sum(path.stat().st_size for path in self._paths)) as advance:
            for path in self._paths:
                yield from read_revisions(path, advance)


def _first_revision(path: Path) -> tuple[int, int]:
    """With a split page's files in order, the age of its text is known across their seams."""
    with closing(read_revisions(path)) as revisions:
        return next(((revision.page.id, revision.timestamp) for revision in revisions), (0, 0))
