"""Labeling. No reply here holds more than the labeling page shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import msgspec
from django.db import IntegrityError
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import Input, MemberView
from labeling.api.forms import AnswersField
from labeling.errors import Refusal
from labeling.judging import labels, patrol, queue
from labeling.judging.cards import displays
from labeling.models import Campaign, Label


class LabelSerializer(Input):
    answers = AnswersField()
    save_id = serializers.UUIDField(
        required=False, help_text="A new UUID for each save, so that a retry counts once."
    )


class PatrolSerializer(LabelSerializer):
    rev_id = serializers.IntegerField(min_value=1, max_value=2**53)


class CardSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    item = serializers.DictField(help_text="What the labeling page shows, with names masked.")


class HandSerializer(serializers.Serializer[Any]):
    tasks = CardSerializer(many=True)
    idle = serializers.ChoiceField(
        [reason.name.lower() for reason in queue.Idle],
        allow_null=True,
        help_text="Why there are no tasks.",
    )


class HandQuery(serializers.Serializer[Any]):
    full = serializers.BooleanField(default=False, help_text="Do not shorten long diffs.")


def cards(campaign: Campaign, task_ids: list[int], *, in_full: bool) -> list[dict[str, Any]]:
    shown = displays(campaign, task_ids, in_full=in_full)
    return [{"id": pk, "item": msgspec.to_builtins(item)} for pk, item in shown.items()]


@extend_schema(tags=["Labeling"])
class NextView(MemberView):
    @extend_schema(request=None, parameters=[HandQuery], responses=HandSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Deals you a few tasks, and renews your hold on those that you have."""
        in_full = self.query(HandQuery)["full"]
        hand = queue.deal(self.member)
        tasks = cards(self.campaign, hand, in_full=in_full)
        idle = None if hand else queue.explain_idle(self.member).name.lower()
        return Response(HandSerializer({"tasks": tasks, "idle": idle}).data)


@extend_schema(tags=["Labeling"], request=LabelSerializer, responses={204: None})
class LabelView(MemberView):
    def post(self, request: Request, campaign_id: int, task_id: int) -> Response:
        """Labels a task that you were dealt, or corrects your label."""
        body = self.read(LabelSerializer)
        with _refusing_reuse(body):
            labels.save_label(self.member, task_id, **body)
        return Response(status=HTTPStatus.NO_CONTENT)


@extend_schema(tags=["Labeling"], request=None, responses={204: None})
class SkipView(MemberView):
    def post(self, request: Request, campaign_id: int, task_id: int) -> Response:
        """Leaves a task to others."""
        labels.skip(self.member, task_id)
        return Response(status=HTTPStatus.NO_CONTENT)


@extend_schema(tags=["Labeling"], request=PatrolSerializer, responses={204: None})
class PatrolView(MemberView):
    def post(self, request: Request, campaign_id: int) -> Response:
        """Labels a revision that you met on the wiki. It joins the pool if need be."""
        body = self.read(PatrolSerializer)
        with _refusing_reuse(body):
            patrol.label_revision(self.member, **body)
        return Response(status=HTTPStatus.NO_CONTENT)


@contextmanager
def _refusing_reuse(body: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        if "save_id" in body and Label.objects.filter(save_id=body["save_id"]).exists():
            raise Refusal(_("This save_id belongs to another label.")) from error
        raise
