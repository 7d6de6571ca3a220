"""Which of a wiki's revisions to list, at 500 a request.

A period with too many is cut into equal parts, and one stretch of each part is listed, at the same
random offset. Every moment is then equally likely to be covered.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from labeling.sources.api import queries
from labeling.sources.api.client import Client
from labeling.sources.revisions import Revision
from labeling.support.progress import Advance
from learner.sampling import lot

PARTS = 30
RECENT_SECONDS = 30 * 86400
LISTED_PER_TASK = 10  # Enough for the reverted edits to fill their share of a pool.
MIN_LISTED = 5000


@dataclass(frozen=True)
class Frame:
    start: int
    end: int
    estimate: int  # Of the revisions in the whole period, in every namespace.
    share: float  # Of the period that is listed.
    offset: float

    @classmethod
    def plan(cls, client: Client, wiki: str, start: int, end: int, size: int | None) -> "Frame":
        """With no `size`, everything is listed."""
        ends = [
            revision.id
            for newest_first in (False, True)
            for revision in next(
                queries.revisions_between(client, start, end, newest_first=newest_first, limit=1)
            )
        ]
        estimate = max(ends) - min(ends) + 1 if ends else 0
        room = estimate if size is None else max(MIN_LISTED, size * LISTED_PER_TASK)
        share = room / estimate if estimate > 1.5 * room else 1
        return cls(start, end, estimate, share, lot(wiki, f"{start}-{end}"))

    @property
    def name(self) -> str:
        """Stored with an import, to tell whether a later one listed the same revisions."""
        return f"{self.start}-{self.end}-{self.share:.6f}"

    def thinned(self, factor: int) -> "Frame":
        """A smaller frame that lies inside this one."""
        return replace(self, share=self.share / factor)

    def stretches(self) -> list[tuple[int, int]]:
        """Half-open, in seconds."""
        if self.share == 1:
            return [(self.start, self.end + 1)]
        length = (self.end + 1 - self.start) / PARTS
        # A stretch that runs off the period's end goes on from its start.
        starts = [self.start + (part + self.offset) * length for part in range(-1, PARTS)]
        spans = [(round(at), round(at + self.share * length)) for at in starts]
        inside = [(max(first, self.start), min(last, self.end + 1)) for first, last in spans]
        return [(first, last) for first, last in inside if first < last]


def recent_start(client: Client, end: int, namespaces: Sequence[int], wanted: int) -> int:
    """Thirty days back, or on a quiet wiki as much further as it takes to find enough edits."""
    start = end - RECENT_SECONDS
    if Frame.plan(client, "", start, end, None).estimate >= wanted:
        return start
    replies = queries.revisions_between(client, 0, end, namespaces, newest_first=True)
    times = (revision.timestamp for reply in replies for revision in reply)
    return min([start, *islice(times, wanted)])


def list_frame(
    client: Client, frame: Frame, namespaces: Sequence[int], advance: Advance
) -> Iterator[Revision]:
    """The frame's revisions, and as context those that show what became of them."""
    known: dict[int, Revision] = {}
    for first, last in frame.stretches():
        # Most reverts come soon, and tags tell of the later ones.
        after = min((last - first) // 2, 86400)
        for reply in queries.revisions_between(client, first, last + after, namespaces):
            for revision in reply:
                revision.is_context = revision.timestamp >= last
                if revision.id not in known or not revision.is_context:
                    known[revision.id] = revision
            advance(len(reply))
    yield from known.values()
    for parent in queries.revisions_by_id(client, _possible_targets(known)).values():
        parent.is_context = True
        yield parent


def _possible_targets(known: dict[int, Revision]) -> Iterator[int]:
    """Unlisted parents that a listed revert may have gone back to."""
    pages = defaultdict(list)
    for revision in sorted(known.values(), key=lambda revision: revision.timestamp):
        pages[revision.page.id].append(revision)
    has_tags = any(revision.tagged_reverted for revision in known.values())
    frugal = has_tags and len(known) > MIN_LISTED
    for revisions in pages.values():
        for revision in revisions[:-1]:
            is_worth_asking = not revision.is_context and (revision.tagged_reverted or not frugal)
            if is_worth_asking and revision.parent_id and revision.parent_id not in known:
                yield revision.parent_id
