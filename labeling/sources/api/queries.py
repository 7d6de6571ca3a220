"""The questions that Winnow asks a wiki."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from urllib.parse import urlsplit

from labeling.sources.api.client import Client, Json, Stuck, WikiError
from labeling.sources.revisions import Page, Revision
from labeling.sources.sampling import Account
from labeling.sources.sites import Site
from labeling.support.batching import batches
from learner.edits import is_logged_out

PER_REQUEST = 50
PROPERTIES = ("ids", "timestamp", "user", "comment", "size", "sha1", "flags", "tags")


def site(client: Client) -> Site:
    reply = next(client.query(meta="siteinfo", siprop=("general", "namespaces")))
    if "wikiid" not in (general := reply.get("general", {})):
        raise WikiError(f"{client.url} is not a MediaWiki API.")
    return Site(
        dbname=general["wikiid"],
        host=urlsplit(general["server"]).hostname or "",
        language=general["lang"],
        namespaces={int(key): space["name"] for key, space in reply["namespaces"].items()},
    )


def revisions_between(
    client: Client,
    start: int,
    end: int,
    namespaces: Sequence[int] = (),
    *,
    newest_first: bool = False,
    limit: int | str = "max",
) -> Iterator[list[Revision]]:
    """A reply's worth at a time, without text. Both ends are included."""
    first, last = (end, start) if newest_first else (start, end)
    replies = client.query(
        list="allrevisions",
        arvprop=PROPERTIES,
        arvlimit=limit,
        arvdir="older" if newest_first else "newer",
        arvstart=_moment(first),
        arvend=_moment(last),
        **({"arvnamespace": tuple(namespaces)} if namespaces else {}),
    )
    return (list(_revisions(reply.get("allrevisions", []))) for reply in replies)


def revisions_by_id(
    client: Client, rev_ids: Iterable[int], *, with_text: bool = False
) -> dict[int, Revision]:
    """An id that is absent from the result is unknown to the wiki, or on a deleted page."""
    found: dict[int, Revision] = {}
    for batch in batches(sorted(set(rev_ids) - {0}), PER_REQUEST):
        try:
            _fetch(client, batch, with_text, found)
        except Stuck:  # Without the text that is too large, the others can still come.
            for rev_id in set(batch) - found.keys():
                try:
                    _fetch(client, [rev_id], with_text, found)
                except Stuck:
                    _fetch(client, [rev_id], False, found)
    return found


def accounts(client: Client, names: Iterable[str]) -> dict[str, Account]:
    """As they are today, which is hindsight for all but the date of registration."""
    found = {}
    for batch in batches(sorted({name for name in names if not is_logged_out(name)}), PER_REQUEST):
        properties = ("registration", "editcount", "groups", "blockinfo")
        for reply in client.query(list="users", ususers=batch, usprop=properties):
            for user in reply.get("users", []):
                if "userid" in user:
                    registered = user.get("registration")
                    found[user["name"]] = Account(
                        registered=datetime.fromisoformat(registered) if registered else None,
                        edits=user["editcount"],
                        groups=frozenset(user["groups"]),
                        is_blocked="blockid" in user,
                    )
    return found


def review_log(client: Client, start: int, end: int) -> Iterator[Json]:
    """Flagged Revisions' decisions, oldest first."""
    replies = client.query(
        list="logevents",
        letype="review",
        leprop=("type", "user", "details"),
        lelimit="max",
        ledir="newer",
        lestart=_moment(start),
        leend=_moment(end),
    )
    try:
        yield from (event for reply in replies for event in reply.get("logevents", []))
    except WikiError as error:
        if "badvalue" in str(error):
            raise WikiError(
                f"{client.url} has no review log: it lacks Flagged Revisions."
            ) from error
        raise


def _fetch(
    client: Client, rev_ids: Collection[int], with_text: bool, found: dict[int, Revision]
) -> None:
    properties = (*PROPERTIES, "content") if with_text else PROPERTIES
    replies = client.query(
        prop="revisions", revids=list(rev_ids), rvprop=properties, rvslots="main"
    )
    answered = False
    for reply in replies:
        answered |= "pages" in reply or "badrevids" in reply
        found.update((revision.id, revision) for revision in _revisions(reply.get("pages", [])))
    if not answered:  # Silence must never pass for "these are all gone".
        raise WikiError(f"{client.url} said nothing about the revisions asked for.")


def _revisions(pages: list[Json]) -> Iterator[Revision]:
    for found in pages:
        for revision in found.get("revisions", []):
            yield _revision(revision, Page(found["pageid"], found["title"], found["ns"]))


def _revision(found: Json, page: Page) -> Revision:
    """Goes by the flags: a privileged reply has both the flag and the hidden value."""
    slot, tags = found.get("slots", {}).get("main", {}), found.get("tags", [])
    text_hidden = bool(found.get("sha1hidden") or slot.get("texthidden"))
    editor = None if found.get("userhidden") else found.get("user", "")
    text = None if text_hidden else slot.get("content")
    return Revision(
        id=found["revid"],
        page=page,
        parent_id=found.get("parentid", 0),
        timestamp=int(datetime.fromisoformat(found["timestamp"]).timestamp()),
        editor=editor,
        # `anon` is also set for authors imported from another wiki.
        logged_out=bool(found.get("temp")) or is_logged_out(editor or ""),
        summary=None if found.get("commenthidden") else found.get("comment", ""),
        minor=bool(found.get("minor")),
        content=None if text is None else text.encode(),
        text_hidden=text_hidden,
        size=found.get("size"),
        checksum=None if text_hidden else bytes.fromhex(found.get("sha1", "")) or None,
        has_text=text is not None,
        tagged_reverted="mw-reverted" in tags,
        tagged_undo="mw-undo" in tags,
    )


def _moment(timestamp: int) -> str:
    return f"{datetime.fromtimestamp(max(timestamp, 1), UTC):%Y-%m-%dT%H:%M:%SZ}"
