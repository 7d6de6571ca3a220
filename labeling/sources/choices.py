"""The edits chosen from a survey, and the counts of all that were not."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime

from labeling.sources.entries import Entry, Exclusion
from labeling.sources.revisions import Revision
from labeling.sources.sampling import PoolRules, Sample
from labeling.sources.survey import AccountLookup, Survey


@dataclass
class Choice:
    sample: Sample
    entries: list[Entry]  # For the pool or for history.
    reverted: int
    others: int
    excluded: Counter[Exclusion]
    period: tuple[datetime, datetime] | None
    hidden: dict[int, bool]  # By revision: whether it is the text that is hidden.
    has_text: bool

    def leave_out(self, reasons: Mapping[str, Exclusion]) -> None:
        """Entries, by key, that turned out to be of no use."""
        for entry in self.entries:
            if entry.key in reasons:
                self.excluded[reasons[entry.key]] += 1
                self.reverted -= bool(entry.outcome.reverted_for_damage)
                self.others -= not entry.outcome.reverted_for_damage
        self.entries = [entry for entry in self.entries if entry.key not in reasons]

    @property
    def pooled(self) -> list[Entry]:
        is_pooled = self.sample.is_pooled
        return [e for e in self.entries if is_pooled(e.rev_id, e.outcome.reverted_for_damage)]


def choose(
    wiki: str,
    revisions: Iterable[Revision],
    rules: PoolRules,
    *,
    look_up: AccountLookup = lambda names: {},
    frame_share: float = 1,
    sample: Sample | None = None,
) -> Choice:
    """At the rates that fill the rules' pool, unless a `sample` fixes them."""
    with closing(Survey(revisions, rules, look_up)) as survey:
        reverted = survey.count_eligible(reverted_for_damage=True)
        others = survey.count_eligible(reverted_for_damage=False)
        has_text = survey.has_text()
        if not has_text:  # Text that must be fetched is fetched for the pool alone.
            rules = replace(rules, history_size=0)
        sample = sample or Sample.plan(
            wiki, rules, reverted=reverted, others=others, frame_share=frame_share
        )
        entries = list(survey.entries(sample.is_stored))
        excluded = Counter(survey.count_excluded())
        hidden = dict(survey.hidden())
        return Choice(
            sample, entries, reverted, others, excluded, survey.period(), hidden, has_text
        )
