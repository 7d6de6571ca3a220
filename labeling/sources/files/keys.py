"""The keys that Winnow knows, and the other names that they go by."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
Keys = tuple[str, ...]

TEXT_KEYS = ("parent_text", "text", "removed_text", "added_text")
# The other names are mostly columns of MediaWiki's database, as Quarry downloads them.
OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "rev_id": ("revision_id", "rc_this_oldid", "diff_url"),
    "wiki": ("wiki_db", "dbname"),
    "parent_id": ("rev_parent_id", "rc_last_oldid"),
    "page_id": ("rev_page", "rc_cur_id"),
    "page_title": ("rc_title",),
    "namespace": ("page_namespace", "rc_namespace"),
    "timestamp": ("rev_timestamp", "rc_timestamp"),
    "user": ("actor_name", "user_name", "rev_user_text"),
    "user_is_anon": (),
    "user_registration": (),
    "comment": ("comment_text", "rev_comment"),
    "minor": ("rev_minor_edit", "rc_minor"),
    "reverted": (),
    "reverted_for_damage": (),
    "parent_size": ("rc_old_len",),
    "size": ("rev_len", "rc_new_len"),
    **dict.fromkeys((*TEXT_KEYS, "id", "user_id", "rev_ids", "scores", "cache"), ()),
}
WIDE = 10_000  # Characters in all of a row's keys.
WORD_BREAKS = re.compile(r"[\s_-]+")


def fold(key: str) -> str:
    return WORD_BREAKS.sub("", key).casefold()


CANONICAL = {fold(name): key for key, others in OTHER_NAMES.items() for name in (key, *others)}


def canonical(key: str) -> str:
    return CANONICAL.get(fold(key), key)


def _remembered(work: Callable[[Keys], T]) -> Callable[[Keys], T]:
    """Rows mostly share their keys. Of wide rows, which would fill memory, the latest is kept."""

    @lru_cache(maxsize=64)
    def remembering(keys: Keys) -> T:
        if sum(map(len, keys)) > WIDE:
            remembering.cache_clear()
        return work(keys)

    return remembering


@_remembered
def canonical_names(keys: Keys) -> Keys:
    """Where two keys mean the same, Winnow's own name or else the first takes the meaning."""
    names = list(keys)
    taken = set(keys)
    for index in sorted(range(len(keys)), key=lambda at: not _is_own_name(keys[at])):
        if (name := canonical(keys[index])) not in taken:
            names[index] = name
            taken.add(name)
    return tuple(names)


def matching_key(keys: Keys, wanted: str) -> str | None:
    by_spelling, (given, usual) = _by_spelling(keys), _spellings(wanted)
    return by_spelling.get(given, by_spelling.get(usual))


@_remembered
def _by_spelling(keys: Keys) -> dict[str, str]:
    return {fold(key): key for key in reversed(keys)}


@lru_cache(maxsize=256)
def _spellings(wanted: str) -> tuple[str, str]:
    return fold(wanted), fold(canonical(wanted))


def _is_own_name(key: str) -> bool:
    return fold(key) == fold(canonical(key))
