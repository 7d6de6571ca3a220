"""Diffs for chosen edits, from a stream of revisions in any order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from labeling.sources.dumps import Revision
from labeling.sources.entries import Entry
from learner.diff import Diff


def diff_entries(
    entries: Collection[Entry], revisions: Iterable[Revision]
) -> Iterator[tuple[Entry, Diff]]:
    """Each entry with its diff. A text is held only until its last partner has come by."""
    if not entries:
        return
    needing: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        needing[entry.rev_id].append(entry)
        if entry.parent_id:
            needing[entry.parent_id].append(entry)
    uses_left = Counter({rev_id: len(waiting) for rev_id, waiting in needing.items()})
    texts = {0: ""}
    for revision in revisions:
        if revision.text is None or revision.id not in needing:
            continue
        texts[revision.id] = revision.text
        for entry in needing.pop(revision.id):
            if entry.rev_id in texts and entry.parent_id in texts:
                yield entry, Diff.between(texts[entry.parent_id], texts[entry.rev_id])
                for rev_id in (entry.rev_id, entry.parent_id):
                    uses_left[rev_id] -= 1
                    if rev_id and not uses_left[rev_id]:
                        del texts[rev_id]
        if not needing:
            return
