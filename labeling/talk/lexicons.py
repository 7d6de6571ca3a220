"""What a wiki's messages are read with: its patterns, and its sentiment lexicon."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.learning.schedule import request_round
from labeling.models import Kind, Lexicon, Wiki
from labeling.sources.archives import read_chunks
from labeling.sources.files.lines import read_lines
from labeling.sources.files.rows import Origin
from labeling.support.limits import MAX_LEXICON_BYTES
from labeling.support.locks import lock_wiki
from learner.messages import sentiment
from learner.messages.patterns import DEFAULT, Patterns


def patterns_of(wiki: Wiki) -> Patterns:
    return _patterns(msgspec.json.encode(wiki.message_patterns))


def lexicon_of(wiki: Wiki) -> sentiment.Lexicon | None:
    return _scores(wiki.lexicon, wiki.lexicon.digest) if hasattr(wiki, "lexicon") else None


@transaction.atomic
def set_patterns(wiki: Wiki, patterns: Mapping[str, list[str]]) -> None:
    """A list that is left as it came goes on following the default."""
    usual = DEFAULT.as_dict()
    wiki.message_patterns = {kind: own for kind, own in patterns.items() if own != usual[kind]}
    wiki.save(update_fields=["message_patterns"])
    _read_again(wiki)


def import_lexicon(wiki: Wiki, path: Path) -> int:
    """From SentiWordNet's file, compressed or not. Returns the number of words."""
    with closing(read_chunks(path)) as chunks:
        lines = read_lines(_limited(chunks), Origin(path.name))
        try:
            scores = sentiment.read_sentiwordnet(lines)
        except ValueError as error:
            raise Refusal(f"{path.name}: {error}") from error
    packed = msgspec.msgpack.encode(scores)
    with transaction.atomic():
        fields = {"digest": sha256(packed).hexdigest(), "scores": packed}
        Lexicon.objects.update_or_create(wiki=wiki, defaults=fields)
        _read_again(wiki)
    return len(scores)


@transaction.atomic
def remove_lexicon(wiki: Wiki) -> None:
    Lexicon.objects.filter(wiki=wiki).delete()
    _read_again(wiki)


def _limited(chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        if (size := size + len(chunk)) > MAX_LEXICON_BYTES:
            raise Refusal(_("A lexicon may have at most %d MB.") % (MAX_LEXICON_BYTES >> 20))
        yield chunk


def _read_again(wiki: Wiki) -> None:
    """Each campaign's next round finds its features stale."""
    lock_wiki(wiki)
    wiki.items.filter(kind=Kind.MESSAGE).update(features_version="")
    for campaign_id in wiki.campaigns.filter(kind=Kind.MESSAGE).values_list("pk", flat=True):
        request_round(campaign_id, at_once=True)


@lru_cache(maxsize=16)
def _patterns(stored: bytes) -> Patterns:
    return Patterns.of(msgspec.json.decode(stored))


@lru_cache(maxsize=4)
def _scores(lexicon: Lexicon, digest: str) -> sentiment.Lexicon:
    """The digest tells a wiki's lexicons apart, so that the scores are fetched once."""
    return msgspec.msgpack.decode(lexicon.scores, type=dict[str, tuple[float, float]])
