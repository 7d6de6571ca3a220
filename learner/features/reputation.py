"""The record of the editor, the page and the removed text, up to the moment of the edit."""

from typing import NamedTuple

from learner.features.reading import Reading

VERSION = 1


class Features(NamedTuple):
    editor_edits: int | None
    editor_reverted_share: float | None
    editor_age: int | None
    page_reverted_share: float | None
    page_idle: int | None
    removed_age: int | None


NAMES = Features._fields
OPTIONAL = ((NAMES, 0.5),)


def measure(reading: Reading) -> Features:
    record = reading.edit.record
    return Features(
        editor_edits=record.editor_edits,
        editor_reverted_share=_smoothed(record.editor_reverted, record.editor_edits),
        editor_age=record.editor_age,
        page_reverted_share=_smoothed(record.page_reverted, record.page_edits),
        page_idle=record.page_idle,
        removed_age=record.removed_age,
    )


def _smoothed(reverted: int | None, edits: int | None) -> float | None:
    return None if reverted is None or edits is None else (reverted + 0.2) / (edits + 1)
