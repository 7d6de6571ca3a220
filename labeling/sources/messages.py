"""The messages that edits to users' talk pages add."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise, takewhile
from operator import eq

from labeling.sources.entries import Exclusion
from labeling.sources.revisions import Revision
from labeling.sources.signatures import STAMP, Comment, Signatures, user_name

USER_TALK = 3
MAX_LENGTH = 50_000  # Of one message. More is a pasted page.
MAX_REMEMBERED = 200_000  # Lines of one page's history.
WORD = re.compile(r"\w+")
MINUTE = re.compile(r"\d[:.h](\d\d)(?![\d.])")
SIGNED_FOR = re.compile(r"autosigned|\{\{\s*(?:unsigned|undated)|Template:Un(?:signed|dated)", re.I)
# A redirect, or lines that hold only links to categories and other languages.
NO_COMMENT = re.compile(
    r"#\w+ ?:? ?\[\[[^\n]*(?:\n+\{\{[^\n]*)*|(?:\[\[[^\[\]:]+:[^\[\]]+\]\]\s*)+"
)


@dataclass(frozen=True)
class Posted:
    """A message. None and "" are what its source could not tell."""

    text: str
    rev_id: int | None = None
    part: int = 0  # Where one revision or row brought several.
    sender: str = ""
    receiver: str = ""
    timestamp: datetime | None = None
    receiver_edits: int | None = None
    namespace: int | None = None

    def after(self, edits: Mapping[int, int]) -> "Posted":
        """With the receiver's edits so far, counted by namespace."""
        most = max(sorted(edits), key=edits.__getitem__, default=None)
        return replace(self, receiver_edits=sum(edits.values()), namespace=most)


Found = list[Posted] | Exclusion


def receiver_of(revision: Revision) -> str:
    return user_name(revision.page.title.partition(":")[2])


def ruled_out(revision: Revision) -> Exclusion | None:
    """As far as can be told without the text. Subpages are archives and drafts."""
    receiver = receiver_of(revision)
    if revision.page.namespace != USER_TALK:
        return Exclusion.NAMESPACE
    if revision.is_hidden:
        return Exclusion.HIDDEN
    if "/" in receiver or revision.tagged_undo or user_name(revision.editor or "") == receiver:
        return Exclusion.NO_MESSAGE
    return None


def in_histories(
    revisions: Iterable[Revision], namespaces: Mapping[str, str]
) -> Iterator[tuple[Revision, Found]]:
    """Every revision with what it brought. Only one page's last text is held at a time."""
    signatures = Signatures(namespaces)
    for page, history in groupby(revisions, lambda revision: revision.page):
        if page.namespace != USER_TALK:
            yield from ((revision, Exclusion.NAMESPACE) for revision in history)
            continue
        previous, seen = None, set[int]()
        for revision in history:
            yield revision, in_edit(revision, _text_before(revision, previous), signatures, seen)
            if len(seen) > MAX_REMEMBERED:
                seen.clear()
            seen.update(map(hash, _lines(revision.text or "")))
            previous = revision


def in_edit(
    revision: Revision, before: str | None, signatures: Signatures, seen: Container[int] = ()
) -> Found:
    """`before` is None if unknown. `seen` has the hash of each line that the page ever held."""
    if reason := ruled_out(revision):
        return reason
    if (text := revision.text) is None:
        return Exclusion.NO_TEXT
    if before is None:
        return Exclusion.NO_PARENT
    is_creation = not (revision.parent_id or before or seen)
    editor, saved = revision.editor or "", datetime.fromtimestamp(revision.timestamp, UTC)
    receiver, posted = receiver_of(revision), list[Posted]()
    for comment in signatures.comments(added_text(before, text, seen)):
        if not _says_something(comment.text):
            continue
        if _is_fresh(comment, editor, saved):
            sender, sent = editor, saved
        elif is_creation and comment.signer != receiver:
            sender, sent = comment.signer, comment.timestamp or saved
        else:
            continue
        posted.append(Posted(comment.text, revision.id, len(posted), sender, receiver, sent))
    return posted or Exclusion.NO_MESSAGE


def on_page(text: str, owner: str, signatures: Signatures) -> list[Posted]:
    """A whole talk page's messages, without its owner's."""
    owner = user_name(owner)
    others = (each for each in signatures.comments(text) if not owner or each.signer != owner)
    return [
        Posted(each.text, None, part, each.signer, owner, each.timestamp)
        for part, each in enumerate(others)
    ]


def added_text(before: str, after: str, seen: Container[int] = ()) -> str:
    """The new lines, without those that were moved, restored or only corrected."""
    old, new = _without_shared_ends(_lines(before), _lines(after))
    kept, stood = set(new), set(old)
    removed = [line for line in old if line not in kept]
    phrases = {pair for line in removed for pair in _phrases(line)}
    passages = []
    for is_new, run in groupby(new, lambda line: not line or line not in stood):
        lines = list(run)
        if is_new and any(line and hash(line) not in seen for line in lines):
            passages.append("\n".join(_new_part(line, removed, phrases) for line in lines))
    return "\n".join(passages).strip()


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n")]


def _without_shared_ends(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """So that a second copy of a template is whole, though the first has most of its lines."""
    for _end in ("first", "last"):
        shared = sum(1 for _same in takewhile(bool, map(eq, old, new)))
        old, new = old[shared:][::-1], new[shared:][::-1]
    return old, new


def _phrases(line: str) -> list[tuple[str, str]]:
    return list(pairwise(["", *WORD.findall(line.casefold()), ""]))


def _new_part(line: str, removed: list[str], phrases: set[tuple[str, str]]) -> str:
    """Of a line that grew, only a signed comment counts. Nothing does of one that was corrected."""
    if len(removed) == 1 and removed[0] and line.startswith(removed[0]):
        rest = line.removeprefix(removed[0])
        is_comment = STAMP.search(removed[0]) and STAMP.search(rest)
        return rest.strip() if is_comment and not SIGNED_FOR.search(rest) else ""
    own = _phrases(line)
    is_corrected = sum(pair in phrases for pair in own) >= len(own) / 2
    return "" if is_corrected or (removed and SIGNED_FOR.search(line)) else line


def _says_something(text: str) -> bool:
    if len(text) > MAX_LENGTH or NO_COMMENT.fullmatch(text) or not WORD.search(text):
        return False
    signed_for = SIGNED_FOR.search(text)
    return not (signed_for and len(WORD.findall(text[: signed_for.start()].rpartition("<")[0])) < 2)


def _is_fresh(comment: Comment, editor: str, saved: datetime) -> bool:
    """Text from elsewhere bears an older time. Names prove less, since accounts are renamed."""
    if not comment.stamp:
        return True
    if comment.timestamp:
        leeway = timedelta(days=1) if comment.signer == editor else timedelta(minutes=5)
        return abs(saved - comment.timestamp) <= leeway
    minute = MINUTE.search(comment.stamp)
    # Whatever the calendar, time zones differ by whole quarters of an hour.
    is_timely = minute is not None and (saved.minute - int(minute[1])) % 15 <= 1
    return is_timely and (comment.signer == editor or str(saved.year) in comment.stamp)


def _text_before(revision: Revision, previous: Revision | None) -> str | None:
    if previous is None:
        return None if revision.parent_id else ""
    return previous.text
