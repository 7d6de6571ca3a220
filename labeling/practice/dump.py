"""Writes the practice wiki as a MediaWiki XML history export, schema 0.11."""

import hashlib
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from labeling.practice import WIKI_NAME
from labeling.practice.history import Revision, revisions

SCHEMA = "http://www.mediawiki.org/xml/export-0.11/"
NAMESPACES = {
    -2: "Media",
    -1: "Special",
    0: "",
    1: "Talk",
    2: "User",
    3: "User talk",
    4: "Project",
    5: "Project talk",
    6: "File",
    7: "File talk",
    8: "MediaWiki",
    9: "MediaWiki talk",
    10: "Template",
    11: "Template talk",
    12: "Help",
    13: "Help talk",
    14: "Category",
    15: "Category talk",
}


def write_dump(target: Path) -> None:
    root = Element("mediawiki", {"xmlns": SCHEMA, "version": "0.11", "xml:lang": "en"})
    _add_siteinfo(root)
    by_page = sorted(revisions(), key=lambda revision: revision.page_id)
    for (page_id, title), history in groupby(by_page, lambda rev: (rev.page_id, rev.title)):
        page = SubElement(root, "page")
        _add_fields(page, title=title, ns=0, id=page_id)
        for revision in history:
            _add_revision(page, revision)
    indent(root)
    target.write_bytes(tostring(root, encoding="unicode").encode() + b"\n")


def _add_siteinfo(root: Element) -> None:
    siteinfo = SubElement(root, "siteinfo")
    _add_fields(
        siteinfo,
        sitename="Practice wiki",
        dbname=WIKI_NAME,
        base="https://practice.invalid/wiki/Main_Page",
        generator="Winnow",
        case="first-letter",
    )
    namespaces = SubElement(siteinfo, "namespaces")
    for key, name in NAMESPACES.items():
        SubElement(namespaces, "namespace", key=str(key), case="first-letter").text = name


def _add_revision(page: Element, revision: Revision) -> None:
    element = SubElement(page, "revision")
    timestamp = f"{revision.timestamp:%Y-%m-%dT%H:%M:%SZ}"
    _add_fields(element, id=revision.id, parentid=revision.parent_id, timestamp=timestamp)
    contributor = SubElement(element, "contributor")
    if revision.editor.id is None:
        _add_fields(contributor, ip=revision.editor.name)
    else:
        _add_fields(contributor, username=revision.editor.name, id=revision.editor.id)
    if revision.minor:
        SubElement(element, "minor")
    _add_fields(
        element,
        comment=revision.comment or None,
        origin=revision.id,
        model="wikitext",
        format="text/x-wiki",
    )
    encoded = revision.text.encode()
    sha1 = _base36_sha1(encoded)
    attributes = {"bytes": str(len(encoded)), "sha1": sha1, "xml:space": "preserve"}
    SubElement(element, "text", attributes).text = revision.text
    _add_fields(element, sha1=sha1)


def _add_fields(parent: Element, **fields: str | int | None) -> None:
    for name, value in fields.items():
        if value is not None:
            SubElement(parent, name).text = str(value)


def _base36_sha1(encoded: bytes) -> str:
    number = int.from_bytes(hashlib.sha1(encoded, usedforsecurity=False).digest())
    digits = ""
    while number:
        number, digit = divmod(number, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return digits.rjust(31, "0")
