"""Getting edits' diffs from their wiki into the store."""

from collections.abc import Iterator, Sequence

from labeling.models import Wiki
from labeling.sources.api.client import Client
from labeling.sources.api.texts import fetch_diffs
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.sampling import Sample
from labeling.store import hiding, history
from labeling.store.items import stored_items
from labeling.support.progress import Advance, Progress, Stage, silent
from learner.diff import Diff


def fetch_listed(wiki: Wiki, client: Client, entries: Sequence[Entry]) -> dict[str, Exclusion]:
    """Stores edits that are known by id. Returns why, for each that has no diff."""
    failed = fetch_and_store(wiki, client, entries, silent)
    # An id that the wiki lacks is not erased: the list may be at fault.
    gone = [key for key, reason in failed.items() if reason == Exclusion.HIDDEN]
    hiding.erase(stored_items(wiki, gone))
    return failed


def fetch_and_store(
    wiki: Wiki,
    client: Client,
    entries: Sequence[Entry],
    progress: Progress,
    sample: Sample | None = None,
) -> dict[str, Exclusion]:
    """Returns why, for each entry that has no diff."""
    failed = {}

    def diffs(advance: Advance) -> Iterator[tuple[Entry, Diff]]:
        for entry, diff in fetch_diffs(client, entries):
            advance(1)
            if isinstance(diff, Exclusion):
                failed[entry.key] = diff
            else:
                yield entry, diff

    with progress(Stage.FETCHING, len(entries)) as advance:
        history.store_edits(wiki, diffs(advance), sample)
    return failed
