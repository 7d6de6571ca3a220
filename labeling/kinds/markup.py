"""HTML from a wiki or a file, made inert and blind before it is stored."""

import re
import zlib
from collections.abc import Callable
from typing import cast
from urllib.parse import unquote

import lxml.html
import nh3
from lxml.etree import SubElement, strip_elements
from lxml.html import HtmlElement

from labeling.kinds.markup_limits import affordable_length
from labeling.kinds.masking import MASK, STORED_MASK, Masker

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # lxml refuses these.
LINK_TARGET = re.compile(r"(?:[?&]title=|/wiki/|index\.php/|^\./)([^&?#]+)")
UNSEEN = (
    ".//*[self::script or self::style or self::template or @hidden"
    " or contains(@class, 'mw-editsection')"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
)


def _kept_value(tag: str, name: str, value: str) -> str | None:
    """A link may lead to a footnote, and nowhere else. Only text may be given a mask's markup."""
    leads_away = name == "href" and not value.startswith("#")
    return None if leads_away or STORED_MASK in value else value


CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img", "area", "map"} | {"section", "tfoot", "big"},
    clean_content_tags={"script", "style", "iframe", "svg", "title", "textarea", "select"},
    attributes={
        "*": {"class", "id", "lang", "dir"},
        "a": {"href"},
        "abbr": {"title"},
        "ol": {"start"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan", "scope"},
    },
    attribute_filter=_kept_value,
    link_rel=None,
)


def parse(html: str) -> HtmlElement:
    """The body of a document or a fragment, however broken."""
    source = f"<body>{NOT_IN_XML.sub('', html)}".encode(errors="replace")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    kept = source[: max(affordable_length(source), len("<body>"))]
    body = cast(HtmlElement, lxml.html.document_fromstring(kept, parser).body)
    # The parser itself gives up at 256 levels of nesting.
    if len(kept) < len(source) or parser.error_log.filter_from_fatals():
        SubElement(body, "p").text = "[…]"
    _rewrite_text(body, lambda text: NOT_IN_XML.sub("", text))  # Entities can spell them too.
    return body


def tidy(body: HtmlElement, masker: Masker, title: str = "") -> None:
    """Leaves what a reader of the wiki sees, with words for images and without editors' names."""
    for element in body.xpath(UNSEEN):
        element.tag = "unseen"
    strip_elements(body, "unseen", with_tail=False)  # Dropping them one by one is quadratic.
    for image in list(body.iter("img")):
        _replace(image, NOT_IN_XML.sub("", image.get("alt", "")), "winnow-image")
    for link in list(body.iter("a")):
        target = LINK_TARGET.search(link.get("href", ""))
        if target and masker.names_someone(unquote(target[1])):
            _replace(link, STORED_MASK)
    _rewrite_text(body, lambda text: masker.text(text, title).replace(MASK, STORED_MASK))


def sanitise(body: HtmlElement) -> str:
    return CLEANER.clean(lxml.html.tostring(body, encoding="unicode")).strip()


def render(html: str, masker: Masker, title: str = "") -> str:
    body = parse(html)
    tidy(body, masker, title)
    return sanitise(body)


def pack(text: str) -> bytes:
    return zlib.compress(text.encode()) if text else b""


def unpack(packed: bytes | memoryview) -> str:
    return zlib.decompress(packed).decode() if packed else ""


def _replace(element: HtmlElement, text: str, style: str = "") -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text
    element.classes.update(style.split())


def _rewrite_text(body: HtmlElement, rewrite: Callable[[str], str]) -> None:
    for element in body.iter():
        if element.text and (text := rewrite(element.text)) != element.text:
            element.text = text
        if element.tail and (tail := rewrite(element.tail)) != element.tail:
            element.tail = tail
