"""Which of a source's edits to pool, which to keep as history, and how likely each was."""

from dataclasses import dataclass

from labeling.sources.reverts import RADIUS
from learner import sampling


@dataclass(frozen=True)
class PoolRules:
    size: int = 20_000
    reverted_share: float = 0.5
    history_size: int = 50_000
    namespaces: tuple[int, ...] = (0,)
    revert_radius: int = RADIUS
    merge_consecutive: bool = False


@dataclass(frozen=True)
class Sample:
    wiki: str
    reverted_rate: float
    other_rate: float
    history_rate: float

    @classmethod
    def plan(cls, wiki: str, rules: PoolRules, *, reverted: int, others: int) -> "Sample":
        rates = sampling.pool_rates(
            reverted=reverted, others=others, size=rules.size, reverted_share=rules.reverted_share
        )
        return cls(wiki, *rates, sampling.rate(rules.history_size, reverted + others))

    def pool_rate(self, reverted: bool | None) -> float:
        return self.reverted_rate if reverted else self.other_rate

    def stored_rate(self, reverted: bool | None) -> float:
        return max(self.pool_rate(reverted), self.history_rate)

    def is_pooled(self, rev_id: int, reverted: bool | None) -> bool:
        return sampling.lot(self.wiki, rev_id) < self.pool_rate(reverted)

    def is_stored(self, rev_id: int, reverted: bool | None) -> bool:
        return sampling.lot(self.wiki, rev_id) < self.stored_rate(reverted)
