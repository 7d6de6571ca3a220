"""The whole practice wiki on one timeline."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from labeling.practice import content
from labeling.practice.chance import Chance
from labeling.practice.editors import Editor
from labeling.practice.page import PARENT_ID, Edit, Intent, edits

__all__ = ["Intent", "Revision", "revisions"]

SEED = 1
OPENING_DAY = datetime(2026, 1, 5, tzinfo=UTC)
FIRST_ID = 1001


@dataclass(frozen=True)
class Revision:
    id: int
    parent_id: int | None
    page_id: int
    title: str
    timestamp: datetime
    editor: Editor
    minor: bool
    comment: str
    text: str
    intent: Intent


def revisions() -> list[Revision]:
    """Every revision, oldest first, the same on every call."""
    stock = content.stock()
    chance = Chance(SEED, stock.phrases)
    timeline: list[tuple[datetime, int, str, Edit]] = []
    for page_id, article in enumerate(content.articles(), start=1):
        moment = OPENING_DAY
        for edit in edits(article, stock, chance):
            moment += _pause_before(edit, chance)
            timeline.append((moment, page_id, article.title, edit))
    timeline.sort(key=lambda entry: entry[:2])

    history = []
    latest: dict[int, int] = {}
    for revision_id, (moment, page_id, title, edit) in enumerate(timeline, start=FIRST_ID):
        parent_id = latest.get(page_id)
        latest[page_id] = revision_id
        history.append(
            Revision(
                id=revision_id,
                parent_id=parent_id,
                page_id=page_id,
                title=title,
                timestamp=moment,
                editor=edit.editor,
                minor=edit.minor,
                comment=edit.summary.replace(PARENT_ID, str(parent_id)),
                text=edit.text,
                intent=edit.intent,
            )
        )
    return history


def _pause_before(edit: Edit, chance: Chance) -> timedelta:
    if edit.follows_quickly:
        return timedelta(seconds=20 + int(chance.random() ** 3 * 7200))
    return timedelta(seconds=chance.randrange(600, 8 * 86_400))
