"""What a model may know of a newcomer. Reverts and warnings are hindsight, so they are absent."""

from collections.abc import Sequence
from dataclasses import dataclass

from learner.newcomers.betas import Betas


@dataclass(frozen=True)
class FirstEdits:
    scores: Sequence[float]  # Each edit's probability of damage, oldest first.
    start: Betas | None = None  # Fitted to labelled edits, for use until newcomers are labelled.
