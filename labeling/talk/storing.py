"""Storing messages, whatever their source."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from labeling.kinds import markup
from labeling.models import Item, ItemText, Kind, Message, Wiki
from labeling.models.newcomers import person_key
from labeling.sources.messages import Posted
from labeling.store import items
from labeling.store.features import set_features
from labeling.support.database import insert_rows, update_rows
from labeling.support.locks import turn_to_write
from learner.features.packing import Features
from learner.kinds import features_for

DETAILS = ("timestamp", "receiver", "namespace", "receiver_edits")


@dataclass
class Keyed:
    key: str
    posted: Posted  # With no text, it waits to be fetched.


def key_of(posted: Posted) -> str:
    return f"{posted.rev_id}#{posted.part}" if posted.part else str(posted.rev_id)


def build(wiki: Wiki, message: Keyed, features: Features) -> Item:
    """Unsaved. The receiver's name is the text's title."""
    posted = message.posted
    item = Item(wiki=wiki, kind=Kind.MESSAGE, key=message.key)
    item.message = Message(
        rev_id=posted.rev_id,
        timestamp=posted.timestamp,
        receiver=person_key(posted.receiver),
        namespace=posted.namespace,
        receiver_edits=posted.receiver_edits,
    )
    body = markup.pack(posted.text)
    item.text = ItemText(title=posted.receiver, author=posted.sender, body=body)
    set_features(item, features)
    return item


def store(wiki: Wiki, messages: Sequence[Keyed]) -> None:
    """Those that have text. One whose key already stands for another text gets a new key."""
    whole = [each for each in messages if each.posted.text]
    _tell_apart(wiki, [each for each in whole if each.posted.rev_id])
    known = items.look_up(wiki, (each.key for each in whole), Kind.MESSAGE)
    new = {each.key: each for each in whole if not (each.key in known and known[each.key].has_text)}
    features = features_for(Kind.MESSAGE, ())
    built = [build(wiki, each, features) for each in new.values()]
    with turn_to_write(wiki):
        reserved = reserve(wiki, list(new.values()))
        for item in built:
            item.pk = item.text.item_id = reserved[item.key].pk
        _fill([each for each in built if _is_bare(reserved[each.key])])


def reserve(wiki: Wiki, messages: Sequence[Keyed]) -> dict[str, items.Stored]:
    """The caller holds the wiki's lock."""
    posted = {each.key: each.posted for each in messages}
    found = items.reserve(wiki, posted, Kind.MESSAGE)
    new = {key: posted[key] for key, item in found.items() if item.is_new}
    rows = ((found[key].pk, each.rev_id, each.part) for key, each in new.items())
    insert_rows(Message, ["item_id", "rev_id", "part"], rows)
    rev_ids = {key: each.rev_id for key, each in new.items()}
    return items.erase_if_hidden(wiki, found, rev_ids, Kind.MESSAGE)


def _tell_apart(wiki: Wiki, messages: Sequence[Keyed]) -> None:
    stored = items.stored_items(wiki, (each.key for each in messages), Kind.MESSAGE)
    bodies = stored.filter(text__isnull=False).values_list("key", "text__body")
    texts = {key: markup.unpack(body) for key, body in bodies}
    for each in messages:
        text = each.posted.text
        if texts.setdefault(each.key, text) != text:
            each.key = f"{each.key}:{blake2b(text.encode(), digest_size=16).hexdigest()}"


def _is_bare(item: items.Stored) -> bool:
    return not (item.has_text or item.is_erased)


def _fill(built: Sequence[Item]) -> None:
    details = ((*(getattr(item.message, name) for name in DETAILS), item.pk) for item in built)
    update_rows(Message, DETAILS, details)
    items.fill(built)
