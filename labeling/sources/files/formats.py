"""A file's format is told by its content, because names mislead."""

import codecs
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import accumulate, chain
from pathlib import Path

from labeling.errors import Refusal
from labeling.sources.archives import read_chunks
from labeling.sources.files.delimited import delimited_rows
from labeling.sources.files.json_rows import json_rows
from labeling.sources.files.limits import MAX_JSON_DOCUMENT
from labeling.sources.files.lines import read_lines, read_pieces
from labeling.sources.files.links import LINK, linked_revision
from labeling.sources.files.rows import Origin, Row
from labeling.sources.files.workbooks import workbook_rows

ZIP = b"PK\x03\x04"
JSON = re.compile(rb'\{|\[\s*([{\]"\d]|\[(?!Special:)|$)', re.IGNORECASE)
OTHER_FORMATS = {
    (b"\xd0\xcf\x11\xe0",): "this is an old or encrypted Excel file. Save it as xlsx or CSV",
    (b"<?xml", b"<mediawiki", b"<!doctype", b"<html", b"<table"): (
        "this is XML or HTML, not a list of items"
    ),
    (b"```",): "the file starts with a code fence. Remove the lines of ```",
    (b"//", b"/*"): "the file starts with a comment, which JSON does not allow. Remove it",
}


def read_rows(path: Path) -> Generator[Row, None, None]:
    row = None
    with closing(read_chunks(path)) as chunks:
        for row in _rows(chunks, path):
            row.values.pop("cache", None)  # revscoring's pickle.
            rev_id = row.values.get("rev_id")
            if isinstance(rev_id, str) and not rev_id.isdecimal() and LINK.match(rev_id):
                _follow_link(row, rev_id)
            yield row
    if row is None:
        raise Refusal(f"{path.name}: the file has no rows of data.")


def _rows(chunks: Iterator[bytes], path: Path) -> Iterator[Row]:
    name = path.name
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if first.startswith(ZIP):
        return workbook_rows(chunks, name)
    origin = Origin(name)
    start = first.removeprefix(codecs.BOM_UTF8).lstrip()
    for marks, problem in OTHER_FORMATS.items():
        if start[:16].lower().startswith(marks):
            raise origin.refusal(1, problem)
    if JSON.match(start):
        return json_rows(read_pieces(chunks, origin), origin, partial(_check_json_size, path))
    return delimited_rows(read_lines(chunks, origin), name)


def _check_json_size(path: Path) -> None:
    """A pass of its own, which takes a small part of the time that parsing would."""
    with closing(read_chunks(path)) as chunks:
        if any(size > MAX_JSON_DOCUMENT for size in accumulate(map(len, chunks))):
            problem = f"the JSON is larger than {MAX_JSON_DOCUMENT >> 20} MB"
            raise Refusal(f"{path.name}: {problem}. Use JSON Lines, one object a line.")


def _follow_link(row: Row, link: str) -> None:
    try:
        linked = linked_revision(link.strip())
    except ValueError as error:
        raise row.value_refusal("rev_id", error) from None
    if row.values.get("wiki"):
        linked.pop("wiki", None)
    row.values.update(linked)
