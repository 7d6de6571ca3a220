"""What rows are known by: revision ids, or else their content."""

from hashlib import blake2b

import msgspec

from labeling.sources.files import Row


def revision_in(row: Row, key: str) -> int:
    rev_id = row.integer(key)
    if rev_id is None:
        raise row.absence_refusal(key)
    if rev_id <= 0:
        raise row.value_refusal(key, "is not a revision id")
    return rev_id


def digest(*content: object) -> str:
    return blake2b(msgspec.json.encode(content, order="sorted"), digest_size=16).hexdigest()


def check_wiki(row: Row, wiki: str) -> None:
    if (named := row.text("wiki")) and named.strip() != wiki:
        raise row.refusal(f"this item is from {named}, but the campaign is on {wiki}")
