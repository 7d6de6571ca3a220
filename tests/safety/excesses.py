"""Inputs that are small to send and dear to read: python -m tests.safety.excesses FOLDER

Each is read in a process of its own, which is killed at a cap on CPU time. A line of JSON then
gives its name, what came of it and the process's peak memory in MB.
"""

import bz2
import gzip
import json
import os
import random
import resource
import sys
import zipfile
from collections import deque
from itertools import chain, islice
from pathlib import Path

import django
import msgspec
import py7zr

from labeling.errors import Refusal
from labeling.sources.archives import read_chunks
from labeling.sources.dumps import read_revisions
from labeling.sources.files import read_rows
from labeling.wikilabels.documents import OldCampaign, read_document
from learner.diff import Diff
from tests.safety.packing import seven_zip, workbook_parts, workbook_with, xz_claiming, zipped

CPU_SECONDS = 20
MB = 1 << 20


def repeated(start, piece, megabytes, pack=gzip.compress):
    return pack(start) + pack(piece * (MB // len(piece))) * megabytes


def read(reader, content):
    path = Path(sys.argv[1], "file")
    path.write_bytes(content)
    deque(reader(path), 0)
    return "read"


def first_rows(start, piece):
    """Of a JSON document just under the limit."""
    content = repeated(start.encode(), piece, 127)
    return read(lambda path: islice(read_rows(path), 1000), content)


def document(start, piece, megabytes, end=b"]}"):
    campaign = OldCampaign(1, "wiki", "name", "form", "view", 0, 1, 1, active=True)
    start = b'{"campaign":%b,"tasks":[%b' % (msgspec.json.encode(campaign), start)
    chunks = chain([start], [piece * (MB // len(piece))] * megabytes, [end])
    deque(read_document("a", chunks).batches(5000), 0)
    return "read"


def sheet(rows):
    return read(read_rows, workbook_with("sheet1", "</sheetData>", f"{rows}</sheetData>"))


def html(source):
    from labeling.kinds.markup import render
    from labeling.kinds.masking import Masker

    shown = render(f"<p>Start</p>{' ' * 5000}{source}", Masker({}, author="", mentioned=[]))
    return f"{shown[:12]} {shown.rpartition('<p>')[2][:3]}"


def form(text):
    from labeling.wikilabels.forms import read_form

    return read_form(text.encode())


def message(text):
    from labeling.kinds.prose import blocks

    return f"{len(blocks(text, {}, []))} block"


def diff(old, new):
    return f"{len(Diff.between(old, new).hunks)} hunk"


def rewrite():
    words = [f"w{n}" for n in range(5000)]
    return diff(*(" ".join(random.Random(seed).choices(words, k=2 * MB // 6)) for seed in "ab"))


def numbered(pattern, count):
    return "".join(pattern.format(n) for n in range(count))


CUT = "<p>Start</p> […]"
# What each must come to, and how it is tried.
EXCESSES = {
    "bz2": ("over 5,000 times", lambda: read(read_chunks, repeated(b"", b"0", 999, bz2.compress))),
    "xz dictionary": ("dictionary", lambda: read(read_chunks, xz_claiming(b"0" * MB, 2048))),
    "7z of bzip2": (
        "over 5,000 times",
        lambda: read(read_chunks, seven_zip(b"0" * 80 * MB, filters=[{"id": py7zr.FILTER_BZIP2}])),
    ),
    "line": ("longer than 32 MB", lambda: read(read_rows, repeated(b"id\n", b"a", 999))),
    "separators": ("5,000,000 separators", lambda: read(read_rows, repeated(b"id,a\n", b",", 30))),
    "short rows": (
        "far shorter",
        lambda: read(read_rows, repeated(f"id{numbered(',c{}', 16_000)}\n".encode(), b"1\n", 9)),
    ),
    "json depth": ("more than 64 deep", lambda: read(read_rows, repeated(b'{"a":', b"[", 30))),
    "json lists": ("500,000 values", lambda: read(read_rows, repeated(b'{"a":[', b"[],", 30))),
    "json texts": ("500,000 values", lambda: first_rows('[{"a":[', b'"ab",')),
    "json text": ("longer than 32 MB", lambda: first_rows('["🐦', b"a")),
    "json size": ("larger than 128 MB", lambda: read(read_rows, repeated(b"[", b"1,", 999))),
    "json array": ("read", lambda: first_rows('["🐦",', b"1,")),
    "json of quarry": ("read", lambda: first_rows('{"headers":["a"],"rows":[["🐦"],', b"[1],")),
    "xml depth": ("depth", lambda: read(read_revisions, repeated(b"<mediawiki>", b"<a>", 999))),
    "xml tags": ("500,000 tags", lambda: read(read_revisions, repeated(b"<a>", b"<a/>", 999))),
    "xlsx row": ("500,000 tags", lambda: sheet(f"<row>{'<c/>' * 5_000_000}</row>")),
    "xlsx cells": ("30,000,000 cells", lambda: sheet('<row><c r="XFD1"/></row>' * 50_000)),
    "xlsx styles": (
        "too many styles",
        lambda: read(read_rows, workbook_with("styles", "<font>", "<font/>" * MB + "<font>")),
    ),
    "xlsx bz2": ("not an", lambda: read(read_rows, zipped(workbook_parts(), zipfile.ZIP_BZIP2))),
    "document": ("10,000,000 values", lambda: read_document("a", [b'{"tasks":[', b"1," * 30 * MB])),
    "document tasks": ("1,000,000 tasks", lambda: document(b"", b"{},", 27, b"{}]}")),
    "document task": (
        "500,000 values",
        lambda: document(b'{"id":1,"data":[', b'"a",', 30, b"1]}]}"),
    ),
    "yaml depth": ("nest", lambda: form("a: " + "[" * 90_000)),
    "yaml aliases": (
        "nests or repeats",
        lambda: form("- &0 a\n" + "".join(f"- &{n + 1} [*{n}, *{n}]\n" for n in range(99))),
    ),
    "html attributes": (CUT, lambda: html(f"<p {numbered('a{}=1 ', 100_000)}>")),
    "html depth": (CUT, lambda: html("<div>" * 500_000)),
    "html elements": (CUT, lambda: html("<br>" * 1_200_000)),
    "html copies": (CUT, lambda: html(f"<p>{numbered('<b id={}>', 200)}{'<hr>x' * 200_000}")),
    "html names": ("<p>Start</p>", lambda: html(numbered("[[User:N{}|a b c d]]", 100_000))),
    "wikitext depth": ("1 block", lambda: message("{{a|" * 50_000)),
    "wikitext comments": ("1 block", lambda: message("<!--" * 50_000)),
    "diff of a rewrite": ("1 hunk", rewrite),
    "diff of flags": ("1 hunk", lambda: diff("🇩🇪" * (MB // 4), "é")),
    "diff beyond 2 MB": ("1 hunk", lambda: diff("a\nb\n" * 2 * MB, "c\nb\n" * 2 * MB)),
}


def attempt(name):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (2000 * MB, 2000 * MB))
        try:
            os.write(writing, EXCESSES[name][1]().encode())
        except Refusal as refusal:
            os.write(writing, str(refusal).encode())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        outcome = pipe.read()
    peak = os.wait4(child, 0)[2].ru_maxrss
    return name, outcome, round(peak / (1e6 if sys.platform == "darwin" else 1e3))


if __name__ == "__main__":
    django.setup()
    for name in EXCESSES:
        print(json.dumps(attempt(name)), flush=True)
