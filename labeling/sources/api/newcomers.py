"""A wiki's new accounts, their first contributions, and what followed those on their pages."""

from collections.abc import Iterator, Sequence

from labeling.sources.api import queries
from labeling.sources.api.client import Client, Declined, Json
from labeling.sources.newcomers import FIRST_EDITS
from labeling.sources.revisions import Revision
from labeling.support.batching import batches
from learner.edits import is_logged_out


def new_accounts(client: Client, start: int, end: int) -> Iterator[int]:
    """Their ids, from the log. Both ends are included."""
    replies = client.query(
        list="logevents",
        letype="newusers",
        leprop=("userid", "details"),
        lelimit="max",
        ledir="newer",
        lestart=max(start, 1),
        leend=max(end, 1),
    )
    for event in (event for reply in replies for event in reply.get("logevents", [])):
        # The event's own user is whoever made the account, which may be someone else.
        if user_id := (event.get("params") or {}).get("userid") or event.get("userid"):
            yield int(user_id)


def people_who_edited(client: Client, user_ids: Sequence[int]) -> Iterator[int]:
    """In the order given, without bots and temporary or hidden accounts."""
    for batch in batches(user_ids, queries.PER_REQUEST):
        replies = client.query(list="users", ususerids=batch, usprop=("editcount", "groups"))
        users = [user for reply in replies for user in reply.get("users", [])]
        found = {user["userid"] for user in users if _is_editor(user)}
        yield from (user_id for user_id in batch if user_id in found)


def _is_editor(user: Json) -> bool:
    is_person = {"bot", "temp"}.isdisjoint(user.get("groups", []))
    is_named = "name" in user and not user.get("hidden") and not is_logged_out(user["name"])
    return is_person and is_named and user.get("editcount", 0) > 0


def first_contributions(client: Client, user_id: int, namespaces: Sequence[int]) -> list[Json]:
    replies = client.query(
        list="usercontribs",
        ucuserids=user_id,
        ucnamespace=tuple(namespaces),
        ucdir="newer",
        uclimit=FIRST_EDITS,
        ucprop="ids",
    )
    return list(next(replies).get("usercontribs", []))


def surroundings(client: Client, edits: Sequence[Json], radius: int) -> Iterator[Revision]:
    """The edits, their parents, and enough later revisions to hold any revert of them."""
    rev_ids: set[int] = set()
    for edit in edits:
        if edit["revid"] not in rev_ids:
            rev_ids.update(_history_from(client, edit, FIRST_EDITS + radius + 1))
        rev_ids.add(edit.get("parentid", 0))
    yield from queries.revisions_by_id(client, rev_ids).values()


def _history_from(client: Client, edit: Json, count: int) -> list[int]:
    replies = client.query(
        prop="revisions",
        pageids=edit["pageid"],
        rvstartid=edit["revid"],
        rvdir="newer",
        rvlimit=min(count, 500),
        rvprop="ids",
    )
    try:
        pages = next(replies).get("pages", [])
    except Declined as error:
        if error.code.startswith("badid"):  # Deleted since it was listed.
            return []
        raise
    return [revision["revid"] for page in pages for revision in page.get("revisions", [])]
