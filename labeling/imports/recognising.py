"""Which kind of item a file holds, where nobody has said."""

from contextlib import closing
from pathlib import Path
from typing import Any

from labeling.campaigns.setup import defaults_for
from labeling.models import Campaign, Kind
from labeling.sources.files import Row, read_rows

EDIT_KEYS = {"parent_text", "parent_id", "added_text", "removed_text"}
VIEWS = {Kind.MESSAGE: "Message", Kind.NEWCOMER: "Newcomer"}


def first_row(path: Path) -> Row:
    with closing(read_rows(path)) as rows:
        return next(rows)


def kind_in(row: Row) -> Kind:
    """A feature table counts as edits."""
    keys = row.values.keys()
    if not keys.isdisjoint(EDIT_KEYS):
        return Kind.EDIT
    if row.get("text"):
        return Kind.MESSAGE
    return Kind.NEWCOMER if keys & {"scores", "rev_ids"} else Kind.EDIT


def settings_to_suit(campaign: Campaign, path: Path) -> dict[str, Any]:
    """Diffs are only the default view. An empty campaign follows rows that cannot be edits."""
    asks_damage = "damaging" in campaign.form.questionnaire.names
    if campaign.kind != Kind.EDIT or asks_damage or campaign.tasks.exists():
        return {}
    row = first_row(path)
    kind = kind_in(row)
    # An edit's text never comes alone, but any other key may be its own.
    if kind == Kind.EDIT or (kind == Kind.NEWCOMER and "rev_id" in row.values):
        return {}
    return {"kind": kind, "view": VIEWS[kind], **defaults_for(kind)}
