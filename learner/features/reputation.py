"""The editor's and the page's record up to the moment of the edit."""

from dataclasses import fields

from learner.edits import Edit, Record

VERSION = 1
NAMES = tuple(field.name for field in fields(Record))


def extract(edit: Edit) -> list[int | None]:
    return [getattr(edit.record, name) for name in NAMES]
