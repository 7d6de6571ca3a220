"""A short name for some content, such as an item that has no id."""

from hashlib import blake2b

import msgspec


def digest(*content: object) -> str:
    return blake2b(msgspec.json.encode(content, order="sorted"), digest_size=16).hexdigest()
