"""Imports, beside mwxml and mwreverts."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from hashlib import sha1
from pathlib import Path

import mwreverts
import mwxml

from benchmarks import HOME, corpus, markdown
from benchmarks.site import run_command, seconds_for
from labeling.sources.archives import read_chunks
from labeling.sources.dumps import read_revisions
from labeling.sources.survey import Survey

ID_COUNTS = (200_000, 2_000_000)
DUMPS = {"the Chamorro wiki": "chwiki-*", "Anarchism": corpus.ANARCHISM}


def winnow_reverts(path: Path) -> None:
    """This also orders the history, and counts each editor's and page's record."""
    with closing(Survey(read_revisions(path))) as survey:
        survey.reverts()


def peer_reverts(path: Path) -> None:
    with path.open("rb") as file:
        for page in mwxml.Dump.from_file(file):
            hashed = ((r.sha1 or sha1((r.text or "").encode()).hexdigest(), r.id) for r in page)
            list(mwreverts.detect(hashed, radius=15))


def revert_rows() -> Iterator[list[str]]:
    plain = Path(HOME.name, "plain.xml")
    for name, pattern in DUMPS.items():
        with plain.open("wb") as file:
            file.writelines(read_chunks(corpus.dumps(pattern)[0]))
        ours, theirs = (
            min(seconds_for(find, plain) for _ in range(3))
            for find in (winnow_reverts, peer_reverts)
        )
        work = f"Reverts in {name}, {plain.stat().st_size / 1e6:,.0f} MB unpacked"
        yield [work, f"{ours:.2f} s", f"{theirs:.2f} s"]


def id_rows(counts: Sequence[int]) -> Iterator[list[str]]:
    ids = Path(HOME.name, "ids.jsonl")
    for number, count in enumerate(counts, 1):
        with ids.open("w") as file:
            file.writelines(f'{{"rev_id": {n * 7919 % 10**9 + 1}}}\n' for n in range(count))
        run_command("new_campaign", f"wiki{number}", "Ids")
        yield [f"{count:,} revision ids", str(run_command("import_tasks", number, ids))]


def tables(counts: Sequence[int] = ID_COUNTS) -> str:
    rows = [*revert_rows(), *id_rows(counts)]
    return markdown.table(["From files", "Winnow", "mwxml and mwreverts"], rows)


if __name__ == "__main__":
    print(tables())
