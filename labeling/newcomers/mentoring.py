"""Newcomers as mentors see them: by name, with their edits and the messages that they got."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import tanh
from typing import Any, NamedTuple
from urllib.parse import urlencode

import msgspec
from django.db.models import F
from django.utils.translation import gettext as _

from labeling.judging import reviews
from labeling.kinds import KINDS
from labeling.kinds import edit as edit_kind
from labeling.kinds.newcomer import identity
from labeling.models import (
    BetaFit,
    Campaign,
    Item,
    Kind,
    Membership,
    Newcomer,
    Part,
    Role,
    Task,
    Wiki,
)
from labeling.models.predictions import GOOD_FAITH
from labeling.talk import tones
from learner.newcomers.betas import Betas

SHOWN = 30  # Of one person's edits, and of their messages.


@dataclass(frozen=True)
class Profile:
    task_id: int
    id: int | str | None  # As in exports.
    name: str
    newcomer: Newcomer
    log_odds: float
    verdict: bool | None  # People's.
    tones: list[tones.Tone]
    wiki: Wiki

    @property
    def title(self) -> str:
        user_id = self.newcomer.user_id
        return self.name or (
            _("Wiki user %d") % user_id if user_id else f"#{self.id or self.task_id}"
        )

    @property
    def probability(self) -> float:
        return (1 + tanh(self.log_odds / 2)) / 2  # The logistic function, which cannot overflow.

    @property
    def talk_url(self) -> str | None:
        return self._url_of("User talk:")

    @property
    def contributions_url(self) -> str | None:
        return self._url_of("Special:Contributions/")

    def _url_of(self, prefix: str) -> str | None:
        """Every wiki understands the English prefixes."""
        if not (self.name and self.wiki.api_url):
            return None
        return f"{self.wiki.index_url}?{urlencode({'title': prefix + self.name})}"


class EditMade(NamedTuple):
    display: edit_kind.Display
    timestamp: datetime | None
    is_reverted: bool


class MessageReceived(NamedTuple):
    item: object | None  # Its display. None for a reader who may know only its tones.
    timestamp: datetime | None
    tones: list[tones.Tone]


def profiles(member: Membership, task_ids: Sequence[int]) -> list[Profile]:
    """Of those that are ranked."""
    campaign = member.campaign
    tasks = (
        campaign.tasks.filter(prediction__isnull=False)
        .select_related("item__newcomer", "prediction")
        .defer("item__features", "item__learned")
        .annotate(name=F("item__text__author"))
        .in_bulk(task_ids)
    )
    verdicts = dict(reviews.finished(campaign).filter(pk__in=task_ids).values_list("pk", "verdict"))
    met = tones.tones_met(member, [task.item.newcomer.person for task in tasks.values()])

    def profile(task: Task) -> Profile:
        newcomer = task.item.newcomer
        return Profile(
            task_id=task.pk,
            id=identity({"user_id": newcomer.user_id} | (task.data or {}))["id"],
            name=vars(task)["name"] or "",
            newcomer=newcomer,
            log_odds=task.prediction.log_odds or 0,
            verdict=(verdicts.get(task.pk) or {}).get(GOOD_FAITH),
            tones=met.get(newcomer.person, []),
            wiki=campaign.wiki,
        )

    return [profile(tasks[pk]) for pk in task_ids if pk in tasks]


def betas_in(campaign: Campaign) -> Betas | None:
    fit = BetaFit.objects.filter(campaign=campaign).first()
    return msgspec.convert(fit.parameters, Betas) if fit else None


def edits_by(member: Membership, newcomer: Newcomer) -> list[EditMade]:
    parts = Part.objects.filter(whole=newcomer.pk, edit__text__isnull=False).order_by("number")
    parts = parts.exclude(edit__in=reviews.held_items(member))
    edits = (part.edit for part in parts.select_related("edit__edit", "edit__text")[:SHOWN])
    return [
        EditMade(
            edit_kind.display(item, member.campaign.wiki, in_full=False),
            item.edit.timestamp,
            bool(item.edit.reverted_by or item.edit.reverted_for_damage),
        )
        for item in edits
    ]


def messages_to(member: Membership, newcomer: Newcomer) -> list[MessageReceived]:
    kind, messages = KINDS[Kind.MESSAGE], tones.messages_to(member, [newcomer.person])[:SHOWN]
    lookups: dict[str, Any] = {"pk__in": [message.task.item_id for message in messages]}
    if not member.user.is_site_admin:
        mentoring = member.user.memberships.exclude(role=Role.VOLUNTEER)
        lookups["tasks__campaign__in"] = mentoring.values("campaign")
    displays = {
        item.pk: kind.display(item, member.campaign.wiki, in_full=True)
        for item in kind.loaded(Item.objects.filter(**lookups))
    }
    return [
        MessageReceived(
            displays.get(each.task.item_id), vars(each)["sent_at"], tones.tones_of(each)
        )
        for each in messages
    ]
