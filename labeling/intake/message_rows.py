"""Rows as messages."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from labeling.intake.message_ids import stored_keys
from labeling.kinds.message import PART, identity
from labeling.models import Campaign
from labeling.sources.files import Row
from labeling.sources.files.values import MAX_SMALL_INTEGER, is_nothing
from labeling.sources.messages import Posted, on_page
from labeling.sources.signatures import Signatures, user_name
from labeling.support.digests import digest
from labeling.talk.storing import Keyed, key_of

MAX_PAGE_LENGTH = 200_000
PRIVATE = ("text", "sender", "receiver")  # Stored where they can be erased, and not with the task.


@dataclass
class ListedMessage(Keyed):
    row: Row
    extra: dict[str, Any]

    @property
    def identity(self) -> dict[str, Any]:
        return identity(self.extra.get("id"), self.posted.rev_id, self.posted.part)

    @property
    def length(self) -> int:
        return len(self.posted.text)


def message_in(row: Row, campaign: Campaign) -> ListedMessage:
    rev_id = None if is_nothing(row.get("rev_id")) else row.revision()
    name, text = row.text("id"), row.text("text") or ""
    if rev_id:
        row.check_wiki(campaign.wiki.name)
    elif not name:
        raise row.refusal("a message needs an id or a rev_id")
    if len(text) > MAX_PAGE_LENGTH:
        raise row.refusal(f"text has over {MAX_PAGE_LENGTH:,} characters")
    posted = Posted(
        text=text if text.strip() else "",
        rev_id=rev_id,
        part=_count(row, PART) or 0,
        sender=user_name(row.text("sender") or ""),
        receiver=user_name(row.text("receiver") or ""),
        timestamp=row.time("timestamp"),
        receiver_edits=_count(row, "receiver_edits"),
        namespace=_count(row, "receiver_namespace"),
    )
    withheld = {row.find(key) for key in (*PRIVATE, "rev_id", PART)}
    extra = {key: value for key, value in row.values.items() if key not in withheld}
    key = _key(posted, name) if posted.text else _stored_key(row, campaign, posted, name)
    return ListedMessage(key, posted, row, extra)


def _stored_key(row: Row, campaign: Campaign, posted: Posted, name: str | None) -> str:
    """Of a row with no text. Only an export, which names its wiki, may mean another campaign's."""
    keys: Collection[str] = ()
    if name and campaign.pk:
        row.check_wiki(campaign.wiki.name)
        is_export = row.find("wiki") is not None
        keys = stored_keys(campaign, (name, posted.rev_id, posted.part), anywhere=is_export)
    if len(keys) > 1:
        raise row.refusal("several stored messages have this id, so the row needs its text")
    if not (keys or posted.rev_id):
        raise row.absence_refusal("text")
    return next(iter(keys), key_of(posted))


def split(listed: ListedMessage, campaign: Campaign) -> list[ListedMessage]:
    """A row with a whole talk page stands for its messages. A label on it could not be shared."""
    whole, signatures = listed.posted, Signatures(campaign.wiki.namespaces)
    if whole.sender or len(signatures.comments(whole.text)) < 2:
        return [listed]
    found = on_page(whole.text, whole.receiver, signatures)
    parts = (replace(each, rev_id=whole.rev_id) for each in found)
    return [replace(listed, key=_key(each, listed.row.text("id")), posted=each) for each in parts]


def _key(posted: Posted, name: str | None) -> str:
    """A file's ids are not unique on a wiki, so they only tell equal texts apart."""
    return key_of(posted) if posted.rev_id else digest(name, posted.part, posted.text)


def _count(row: Row, key: str) -> int | None:
    count = row.integer(key)
    if count is not None and not 0 <= count <= MAX_SMALL_INTEGER:
        raise row.value_refusal(key, "is out of range")
    return count
