"""Edits' diffs, fetched by revision id."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from labeling.sources.api import queries
from labeling.sources.api.client import Client
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.revisions import Revision
from labeling.sources.sampling import Account
from labeling.support.batching import batches
from learner.diff import Diff


def fetch_diffs(
    client: Client, entries: Iterable[Entry]
) -> Iterator[tuple[Entry, Diff | Exclusion]]:
    """Each entry, filled in from the wiki, with its diff or the reason that it has none."""
    accounts: dict[str, Account] = {}
    asked: set[str] = set()
    for group in batches(entries, 10 * queries.PER_REQUEST):
        fetched = [
            pair for batch in batches(group, queries.PER_REQUEST) for pair in _fetch(client, batch)
        ]
        names = {entry.editor for entry, _ in fetched if entry.editor} - asked
        accounts |= queries.accounts(client, names)
        asked |= names
        for entry, diff in fetched:
            yield _with_account_age(entry, accounts.get(entry.editor)), diff


def _fetch(client: Client, entries: list[Entry]) -> Iterator[tuple[Entry, Diff | Exclusion]]:
    found = queries.revisions_by_id(client, (entry.rev_id for entry in entries), with_text=True)
    entries = [_filled(entry, found.get(entry.rev_id)) for entry in entries]
    parents = {entry.parent_id or 0 for entry in entries if entry.rev_id in found}
    found |= queries.revisions_by_id(client, parents - found.keys(), with_text=True)
    for entry in entries:
        revision, parent = found.get(entry.rev_id), found.get(entry.parent_id or 0)
        old = "" if entry.parent_id == 0 else parent and parent.text
        if revision is None:
            yield entry, Exclusion.MISSING
        elif revision.is_hidden or (parent and parent.text_hidden):
            yield entry, Exclusion.HIDDEN
        elif revision.text is None:
            yield entry, Exclusion.NO_TEXT
        elif not isinstance(old, str):
            yield entry, Exclusion.NO_PARENT
        elif old == revision.text:
            yield entry, Exclusion.UNCHANGED
        else:
            yield replace(entry, parent_size=len(old.encode())), Diff.between(old, revision.text)


def _filled(entry: Entry, revision: Revision | None) -> Entry:
    if revision is None or revision.is_hidden:
        return entry
    return replace(
        entry,
        parent_id=entry.parent_id if entry.merged else revision.parent_id,
        page_id=revision.page.id,
        namespace=revision.page.namespace,
        title=revision.page.title,
        timestamp=datetime.fromtimestamp(revision.timestamp, UTC),
        editor=revision.editor or "",
        logged_out=revision.logged_out,
        summary=revision.summary,
        minor=revision.minor,
        size=revision.size,
    )


def _with_account_age(entry: Entry, account: Account | None) -> Entry:
    if not (account and account.registered and entry.timestamp):
        return entry
    age = max(0, int((entry.timestamp - account.registered).total_seconds()))
    return replace(entry, record=replace(entry.record, account_age=age))
