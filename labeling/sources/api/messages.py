"""Messages from a live wiki."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache, partial

from labeling.sources.api import queries
from labeling.sources.api.client import Client, Declined
from labeling.sources.entries import Exclusion
from labeling.sources.messages import Found, Posted, in_edit
from labeling.sources.revisions import Revision
from labeling.sources.signatures import Signatures
from labeling.support.batching import batches

MOST_COUNTED = 500  # One request's worth. Whoever has made more is no newcomer.
Edits = list[tuple[datetime, int]]  # With their namespaces.


def fetch_messages(
    client: Client, rev_ids: Iterable[int], namespaces: Mapping[str, str]
) -> Iterator[tuple[int, Found]]:
    signatures, edits_by = Signatures(namespaces), lru_cache(1000)(partial(_first_edits, client))
    for batch in batches(rev_ids, queries.PER_REQUEST):
        own = queries.revisions_by_id(client, batch, with_text=True)
        parent_ids = {each.parent_id or 0 for each in own.values()} - own.keys()
        known = own | queries.revisions_by_id(client, parent_ids, with_text=True)
        for rev_id in batch:
            found: Found = Exclusion.MISSING
            if revision := own.get(rev_id):
                found = in_edit(revision, _text_before(revision, known), signatures)
            if isinstance(found, list):
                found = [_with_record(each, edits_by(each.receiver)) for each in found]
            yield rev_id, found


def _text_before(revision: Revision, known: Mapping[int, Revision]) -> str | None:
    if not revision.parent_id:
        return ""
    return parent.text if (parent := known.get(revision.parent_id)) else None


def _first_edits(client: Client, name: str) -> Edits | None:
    replies = client.query(
        list="usercontribs",
        ucuser=name,
        ucdir="newer",
        uclimit=MOST_COUNTED,
        ucprop=("title", "timestamp"),
    )
    try:
        edits = next(replies).get("usercontribs", [])
    except Declined as error:
        if error.code.startswith("baduser"):  # A talk page need not be named after a possible user.
            return None
        raise
    return [(datetime.fromisoformat(each["timestamp"]), each["ns"]) for each in edits]


def _with_record(posted: Posted, edits: Edits | None) -> Posted:
    if edits is None or posted.timestamp is None:
        return posted
    return posted.after(Counter(space for time, space in edits if time <= posted.timestamp))
