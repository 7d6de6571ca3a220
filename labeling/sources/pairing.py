"""Diffs for chosen edits, from a stream of revisions in any order."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile

from labeling.sources.entries import Entry
from labeling.sources.revisions import Revision
from learner.diff import Diff, Op

MAX_TEXT_AGE = 16  # In revisions.
PASSAGE_LENGTH = 100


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
    ancestors: deque[Revision] = deque(maxlen=MAX_TEXT_AGE + 1)  # Newest first.
    for revision in revisions:
        if ancestors and not _follows(revision, ancestors[0]):
            ancestors.clear()
        ancestors.appendleft(revision)
        if revision.content is None or revision.id not in needing:
            continue
        texts[revision.id] = revision.content.decode()
        for entry in needing.pop(revision.id):
            if entry.rev_id in texts and entry.parent_id in texts:
                diff = Diff.between(texts[entry.parent_id], texts[entry.rev_id])
                age = _removed_age(diff, list(ancestors), entry.parent_id)
                yield replace(entry, record=replace(entry.record, removed_age=age)), diff
                for rev_id in (entry.rev_id, entry.parent_id):
                    uses_left[rev_id] -= 1
                    if rev_id and not uses_left[rev_id]:
                        del texts[rev_id]
        if not needing:
            return


def _follows(revision: Revision, previous: Revision) -> bool:
    if revision.parent_id is None:
        return revision.page.id == previous.page.id and revision.timestamp >= previous.timestamp
    return revision.parent_id == previous.id


def _removed_age(diff: Diff, ancestors: list[Revision], parent_id: int) -> int | None:
    """For how many revisions in a row the longest removed passage had stood, as in WikiTrust."""
    passages = [
        # With the text before it, so that a short word is not found elsewhere in the page.
        (len(text), (hunk.spans[at - 1][1][-20:] if at else "") + text[:PASSAGE_LENGTH])
        for hunk in diff.hunks
        for at, (op, text) in enumerate(hunk.spans)
        if op == Op.REMOVED
    ]
    if not passages:
        return 0
    passage = max(passages)[1].encode()
    earlier = list(dropwhile(lambda revision: revision.id != parent_id, ancestors))
    for age, revision in enumerate(earlier, 1):
        if revision.content is None:
            break
        if passage not in revision.content:
            return age - 1
        if age == MAX_TEXT_AGE or revision.parent_id == 0:
            return age
    return None
