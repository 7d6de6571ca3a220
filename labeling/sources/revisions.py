"""A revision, as a dump or a wiki's API gives it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Page:
    id: int
    title: str
    namespace: int


@dataclass(slots=True)
class Revision:
    """`editor`, `summary` and `text` are None where the wiki hides them; `text` in a stub too."""

    id: int
    page: Page
    parent_id: int | None  # 0 for a page's creation, None where the schema does not say.
    timestamp: int
    editor: str | None
    logged_out: bool
    summary: str | None
    minor: bool
    content: bytes | None
    text_hidden: bool
    size: int | None
    checksum: bytes | None
    has_text: bool = False  # Still true once `content` has been dropped to save room.
    tagged_reverted: bool = False
    tagged_undo: bool = False
    is_context: bool = False  # Read only to learn what became of other revisions.

    @property
    def text(self) -> str | None:
        return None if self.content is None else self.content.decode()

    @property
    def is_hidden(self) -> bool:
        return self.text_hidden or self.editor is None or self.summary is None
