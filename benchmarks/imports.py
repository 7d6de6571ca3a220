"""Imports, beside mwxml and mwreverts: python -m benchmarks.imports"""

import subprocess
import sys
import time
from contextlib import closing
from hashlib import sha1
from pathlib import Path

import mwreverts
import mwxml

from benchmarks import corpus
from benchmarks.site import HOME
from labeling.sources.archives import read_chunks
from labeling.sources.dumps import read_revisions
from labeling.sources.survey import Survey


def winnow_reverts(path: Path) -> None:
    """This also orders the history, and counts each editor's and page's record."""
    with closing(Survey(read_revisions(path))) as survey:
        survey.reverts()


def peer_reverts(path: Path) -> None:
    with path.open("rb") as file:
        for page in mwxml.Dump.from_file(file):
            hashed = ((r.sha1 or sha1((r.text or "").encode()).hexdigest(), r.id) for r in page)
            list(mwreverts.detect(hashed, radius=15))


def best_seconds(function, path: Path) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        function(path)
        times.append(time.perf_counter() - start)
    return min(times)


def command(*arguments: object) -> str:
    """Its time, start-up included, and its peak memory."""
    start = time.perf_counter()
    words = [sys.executable, "tests/memory.py", sys.executable, "manage.py", *map(str, arguments)]
    megabytes = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()[-1]
    return f"{time.perf_counter() - start:.1f} s, {megabytes} MB"


if __name__ == "__main__":
    for number, count in enumerate(map(int, sys.argv[1:] or ["200000", "2000000"]), 1):
        ids = Path(HOME.name, "ids.jsonl")
        with ids.open("w") as file:
            file.writelines(f'{{"rev_id": {n * 7919 % 10**9 + 1}}}\n' for n in range(count))
        command("new_campaign", f"wiki{number}", "Ids")
        print(f"{count:,} revision ids:", command("import_tasks", number, ids), flush=True)

    for pattern in ("chwiki-*", corpus.ANARCHISM):
        plain = Path(HOME.name, "plain.xml")
        with plain.open("wb") as file:
            file.writelines(read_chunks(corpus.dumps(pattern)[0]))
        ours, theirs = (best_seconds(each, plain) for each in (winnow_reverts, peer_reverts))
        print(f"Reverts in {pattern}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f}×")
