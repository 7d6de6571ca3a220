"""Newcomers, as a kind of item: a session of first edits, which a model reads by their scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import QuerySet

from labeling.kinds import session
from labeling.models import Item, Newcomer, Wiki
from learner.newcomers.betas import Betas
from learner.newcomers.facts import FirstEdits

TEMPLATE = "kinds/newcomer.html"
ID = "id"
SUSPECT = "newcomer__reverted_count"
EXPORT_COLUMNS: Sequence[str] = ["data", "item__newcomer__user_id", "item__newcomer__rev_ids"]
TEXT_COLUMNS: Sequence[str] = ["item__text__author"]

display, framed = session.display, session.framed


def loaded(items: QuerySet[Item]) -> QuerySet[Item]:
    return session.loaded(items).select_related("newcomer")


def title(item: Item, wiki: Wiki) -> str:
    return session.title(item, wiki) or f"#{item.pk}"


def facts(item: Item) -> FirstEdits:
    return FirstEdits(item.newcomer.scores or [], start_of(item.newcomer))


def start_of(newcomer: Newcomer) -> Betas | None:
    return msgspec.convert(newcomer.start, Betas) if newcomer.start else None


def place(item: Item) -> tuple[int, ...]:
    return place_of(item.newcomer.account)


def place_of(account: int) -> tuple[int, ...]:
    """In the order of `learner.table.PLACE`. Only the person matters."""
    return 0, 0, 0, account, 0


def export_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    data, user_id, rev_ids = (row[name] for name in EXPORT_COLUMNS)
    own = {"user_id": user_id, "rev_ids": rev_ids}
    fields = {name: value for name, value in own.items() if value} | (data or {})
    return identity(fields) | {name: fields[name] for name in own if name in fields}


def identity(data: Mapping[str, Any]) -> dict[str, Any]:
    """A newcomer with no id of their own goes by their account's."""
    given = {name: data[name] for name in ("id", "user_id") if data.get(name) not in (None, "")}
    return {"id": given.get("user_id")} | given


def text_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    name = row["item__text__author"]
    return {"user": name} if name else {}
