"""Which of a source's edits to pool, which to keep as history, and how likely each was."""

import re
from dataclasses import dataclass
from datetime import datetime

from labeling.sources.reverts import RADIUS
from learner import sampling

BOT_NAME = re.compile(r"(?:[Bb]ot|B[Oo]T)(?![a-z])")


@dataclass(frozen=True)
class Account:
    registered: datetime | None
    edits: int
    groups: frozenset[str]
    is_blocked: bool


@dataclass(frozen=True)
class PoolRules:
    size: int = 20_000
    reverted_share: float = 0.5
    history_size: int = 50_000
    namespaces: tuple[int, ...] = (0,)
    since: datetime | None = None
    until: datetime | None = None
    bots: bool = True
    merge_consecutive: bool = False
    revert_radius: int = RADIUS
    revert_window: float | None = None  # In hours.
    # As in editquality's autolabel.
    trusted_groups: tuple[str, ...] = ()
    trusted_edits: int | None = None
    exclude_reverted: str = ""
    exclude_reverting: str = ""

    @property
    def needs_accounts(self) -> bool:
        return bool(self.trusted_groups) or self.trusted_edits is not None or not self.bots

    @property
    def redefines_damage(self) -> bool:
        own = self.revert_window, self.exclude_reverted, self.exclude_reverting
        return self.revert_radius != RADIUS or any(own)

    def is_bot(self, name: str, account: Account | None) -> bool:
        """By name where the wiki cannot be asked."""
        return "bot" in account.groups if account else BOT_NAME.search(name) is not None

    def is_trusted(self, account: Account | None, edits_in_source: int) -> bool:
        if account and account.is_blocked:
            return False
        if account and account.groups.intersection(self.trusted_groups):
            return True
        edits = account.edits if account else edits_in_source
        return self.trusted_edits is not None and edits > self.trusted_edits

    def excuses(self, summary: str, revert_summary: str) -> bool:
        """Whether either summary says that a revert was not for damage."""
        pairs = (self.exclude_reverted, summary), (self.exclude_reverting, revert_summary)
        return any(pattern and re.match(pattern, text) for pattern, text in pairs)


@dataclass(frozen=True)
class Sample:
    wiki: str
    reverted_rate: float
    other_rate: float
    history_rate: float = 0
    frame_share: float = 1  # The chance that an edit was looked at in the first place.

    @classmethod
    def plan(
        cls, wiki: str, rules: PoolRules, *, reverted: int, others: int, frame_share: float = 1
    ) -> "Sample":
        rates = sampling.pool_rates(
            reverted=reverted, others=others, size=rules.size, reverted_share=rules.reverted_share
        )
        return cls(wiki, *rates, sampling.rate(rules.history_size, reverted + others), frame_share)

    def pool_probability(self, reverted: bool | None) -> float:
        return self.frame_share * self._pool_rate(reverted)

    def stored_probability(self, reverted: bool | None) -> float:
        return self.frame_share * max(self._pool_rate(reverted), self.history_rate)

    def is_pooled(self, rev_id: int, reverted: bool | None) -> bool:
        return sampling.lot(self.wiki, rev_id) < self._pool_rate(reverted)

    def is_stored(self, rev_id: int, reverted: bool | None) -> bool:
        return sampling.lot(self.wiki, rev_id) < max(self._pool_rate(reverted), self.history_rate)

    def _pool_rate(self, reverted: bool | None) -> float:
        return self.reverted_rate if reverted else self.other_rate
