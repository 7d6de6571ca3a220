"""Giving pages their text, from their rows or from the wiki's parser."""

import json
import logging
from collections.abc import Iterator, Sequence
from typing import Any

from labeling.kinds import markup, records, statements, views
from labeling.kinds.masking import Masker
from labeling.models import ItemText, Page, Wiki
from labeling.sources.api import queries
from labeling.sources.api.client import Client, Declined
from labeling.sources.entries import Exclusion
from labeling.sources.revisions import Revision

logger = logging.getLogger(__name__)

NEED_NO_WIKI = (views.HTML, views.RAW_DATA)
PLAIN = {"disableeditsection": 1, "disabletoc": 1, "disablelimitreport": 1}
# Errors that concern one page. Any other stops the work, to be tried again.
PAGE_ERRORS = ("nosuchrevid", "missingtitle", "missingcontent", "internal_api_error")


def from_row(wiki: Wiki, page: Page) -> ItemText:
    if page.view == views.RAW_DATA:
        body = json.dumps(records.blind(_asked(page), wiki.namespaces), ensure_ascii=False)
    else:
        body = markup.render(_asked(page)["html"], Masker(wiki.namespaces, author="", mentioned=[]))
    return ItemText(body=markup.pack(body))


def from_wiki(wiki: Wiki, client: Client, pages: Sequence[Page]) -> Iterator[ItemText | Exclusion]:
    revisions = queries.revisions_by_id(client, (page.rev_id or 0 for page in pages))
    for page in pages:
        revision = revisions.get(page.rev_id or 0)
        if page.rev_id and not revision:
            yield Exclusion.MISSING
        elif revision and revision.is_hidden:
            yield Exclusion.HIDDEN
        elif (html := _parsed(client, page)) is None:
            yield Exclusion.NO_TEXT
        else:
            yield _text(wiki, page, html, revision)


def _parsed(client: Client, page: Page) -> str | None:
    try:
        if page.view == views.WIKITEXT:
            return client.parse(text=_asked(page)["wikitext"], contentmodel="wikitext", **PLAIN)
        # Statements were counted in Parsoid's HTML. A wiki that lacks it answers with its own.
        parser = {"parsoid": 1} if page.view == views.STATEMENT else {}
        return client.parse(oldid=page.rev_id, **PLAIN, **parser)
    except Declined as error:
        if not error.code.startswith(PAGE_ERRORS):
            raise
        logger.warning("%s", error)
        return None


def _text(wiki: Wiki, page: Page, html: str, revision: Revision | None) -> ItemText | Exclusion:
    title, author = (revision.page.title, revision.editor or "") if revision else ("", "")
    masker = Masker(wiki.namespaces, author=author, mentioned=[])
    if page.view != views.STATEMENT:
        return ItemText(title=title, body=markup.pack(markup.render(html, masker, title)))
    body, asked = markup.parse(html), _asked(page)
    paragraph = statements.find_paragraph(body, asked["section_index"], asked["paragraph_index"])
    markup.tidy(body, masker, title)
    if paragraph is not None and (
        statement := statements.highlight(body, paragraph, asked["sentence_index"])
    ):
        return ItemText(title=title, summary=statement, body=markup.pack(markup.sanitise(body)))
    logger.warning("Revision %s has no sentence at %s.", page.rev_id, asked)
    return Exclusion.NO_SENTENCE


def _asked(page: Page) -> dict[str, Any]:
    return page.request or {}
