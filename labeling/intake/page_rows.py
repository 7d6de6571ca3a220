"""Rows as pages, by the campaign's view."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from labeling.errors import Refusal
from labeling.kinds import page, records, views
from labeling.kinds.masking import MAX_NAMES
from labeling.kinds.statements import WHOLE_PARAGRAPH
from labeling.models import Campaign
from labeling.sources.files import Row
from labeling.sources.sites import wikimedia_host
from labeling.support.digests import digest

WIKITEXT_SHOWN = 4000
MAX_LENGTH = 5_000_000
MAX_DEPTH = 50
MAX_VALUES = 50_000
INDEXES = {"section_index": 0, "paragraph_index": 0, "sentence_index": WHOLE_PARAGRAPH}  # Lowest.
EXPORTED = {
    *("wiki", "auto_labeled", "label_source", "vote_count", "split", "strategy", "round", "rank"),
    *("pool_probability", "draw_probability", "weight", "votes"),
}


@dataclass
class ListedPage:
    row: Row
    view: str
    rev_id: int | None
    given: dict[str, Any]  # What the view needs beside the revision.
    extra: dict[str, Any]
    questions: tuple[str, ...] = ()

    @cached_property
    def content(self) -> dict[str, Any]:
        """Raw data is the whole row, once its labels have been taken out of `extra`."""
        if self.view != views.RAW_DATA:
            return self.given
        is_export = self.extra.keys() >= {"label_source", "vote_count"}
        others = {*map(self.row.find, self.questions), *(EXPORTED if is_export else ())}
        return {key: value for key, value in self.extra.items() if key not in others}

    @cached_property
    def key(self) -> str:
        if self.view in (views.REVISION, views.STATEMENT):
            return ":".join(map(str, [self.rev_id, *self.given.values()]))
        # Ids from a file are not unique on a wiki, so they only tell equal contents apart.
        content = {key: value for key, value in self.content.items() if key != "id"}
        unnamed, name = digest(self.view, self.rev_id, content), self.extra.get("id")
        return unnamed if name in (None, "", unnamed) else digest(unnamed, str(name))

    @property
    def identity(self) -> dict[str, Any]:
        return page.identity(self.extra, self.key)

    @property
    def length(self) -> int:
        return len(msgspec.json.encode(self.extra))


def page_in(row: Row, campaign: Campaign) -> ListedPage:
    view, extra = campaign.view, dict(row.values)
    _check_shape(row)
    if view in (views.REVISION, views.PRINTABLE):
        rev_id = row.revision()
        listed = ListedPage(row, views.REVISION, rev_id, {}, extra | {"rev_id": rev_id})
    elif view == views.STATEMENT:
        _check_language(row, campaign.wiki.name)
        indexes = {key: _index(row, key, lowest) for key, lowest in INDEXES.items()}
        listed = ListedPage(row, view, row.revision("revision"), indexes, extra)
    elif view == views.WIKITEXT:
        given = {"wikitext": _text(row, "wikitext")[:WIKITEXT_SHOWN]}
        listed = ListedPage(row, view, _revision_if_any(row), given, extra)
    elif view == views.HTML:
        listed = ListedPage(row, view, _revision_if_any(row), {"html": _text(row, "html")}, extra)
    else:
        if len(records.people_in(extra)) > MAX_NAMES:
            raise row.refusal(f"this item names over {MAX_NAMES} people")
        questions = tuple(campaign.form.questionnaire.names)
        listed = ListedPage(row, views.RAW_DATA, _revision_if_any(row), {}, extra, questions)
    if listed.rev_id:
        row.check_wiki(campaign.wiki.name)
    if listed.length > MAX_LENGTH:
        raise row.refusal(f"this item has over {MAX_LENGTH:,} bytes")
    return listed


def _text(row: Row, key: str) -> str:
    if (text := row.text(key)) is None:
        raise row.absence_refusal(key)
    return text


def _index(row: Row, key: str, lowest: int) -> int:
    if (index := row.integer(key)) is None:
        raise row.absence_refusal(key)
    if index < lowest:
        raise row.value_refusal(key, f"is below {lowest}")
    return index


def _revision_if_any(row: Row) -> int | None:
    """The revision that the row's own text comes from, which the wiki may yet hide."""
    with suppress(Refusal):
        return row.revision()
    return None


def _check_language(row: Row, wiki: str) -> None:
    """`lang` names a Wikipedia, and a revision id means something else on any other."""
    language, host = row.text("lang"), wikimedia_host(wiki)
    if language and host and host != f"{language}.wikipedia.org":
        raise row.value_refusal("lang", f"is not the language of {wiki}")


def _check_shape(row: Row) -> None:
    level: list[Any] = [row.values]
    count = 0
    for _depth in range(MAX_DEPTH + 1):
        if not (nested := [each for each in level if isinstance(each, dict | list)]):
            return
        if (count := count + sum(map(len, nested))) > MAX_VALUES:
            raise row.refusal(f"this item has over {MAX_VALUES:,} values")
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    raise row.refusal(f"this item is nested over {MAX_DEPTH} deep")
