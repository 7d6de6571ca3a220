"""Newcomers to reach, and how they are received."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import MentorView
from labeling.models import Kind
from labeling.models.predictions import TONES, Basis
from labeling.newcomers import mentoring
from labeling.newcomers.ranking import ranking
from labeling.newcomers.reception import reception_in


class FilterSerializer(serializers.Serializer[Any]):
    needs_help = serializers.BooleanField(
        default=False, help_text="Only those probably in good faith, but reverted or warned."
    )


class ToneSerializer(serializers.Serializer[Any]):
    tone = serializers.ChoiceField(TONES)
    basis = serializers.ChoiceField(Basis.values, help_text="The best that any message has.")
    messages = serializers.IntegerField()


class NewcomerSerializer(serializers.Serializer[Any]):
    task = serializers.IntegerField(source="task_id")
    id = serializers.CharField(allow_null=True, help_text="As in exports, but always text.")
    user_id = serializers.IntegerField(source="newcomer.user_id", allow_null=True)
    name = serializers.CharField(allow_blank=True)
    talk_url = serializers.URLField(allow_null=True)
    contributions_url = serializers.URLField(allow_null=True)
    probability = serializers.FloatField(help_text="Of good faith, by the model.")
    log_odds = serializers.FloatField(help_text="The logarithm of the desirability ratio.")
    verdict = serializers.BooleanField(allow_null=True, help_text="Good faith, by people.")
    edits = serializers.IntegerField(source="newcomer.edit_count")
    reverted = serializers.IntegerField(source="newcomer.reverted_count", allow_null=True)
    scores = serializers.ListField(
        source="newcomer.scores",
        child=serializers.FloatField(allow_null=True),
        allow_null=True,
        help_text="Each edit's chance of being damage.",
    )
    tones = ToneSerializer(many=True)


class MixSerializer(serializers.Serializer[Any]):
    messages = serializers.IntegerField()
    tones = serializers.DictField(child=serializers.FloatField(), help_text="Weighted shares.")
    bases = serializers.DictField(child=serializers.FloatField(), help_text="What those rest on.")


class PeriodSerializer(serializers.Serializer[Any]):
    start = serializers.DateField()
    months = serializers.IntegerField()
    mix = MixSerializer()


class PlaceSerializer(serializers.Serializer[Any]):
    namespace = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    mix = MixSerializer()


class ReceptionSerializer(serializers.Serializer[Any]):
    overall = MixSerializer()
    periods = PeriodSerializer(many=True)
    namespaces = PlaceSerializer(many=True)


@extend_schema(
    tags=["Results"], parameters=[FilterSerializer], responses=NewcomerSerializer(many=True)
)
class NewcomersView(MentorView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Lists a newcomer campaign's people, with the likeliest to be in good faith first."""
        if self.campaign.kind != Kind.NEWCOMER:
            raise NotFound
        page = self.paginate_queryset(ranking(self.member, **self.query(FilterSerializer)))
        profiles = mentoring.profiles(self.member, page or [])
        return self.get_paginated_response(NewcomerSerializer(profiles, many=True).data)


@extend_schema(tags=["Results"], responses=ReceptionSerializer)
class ReceptionView(MentorView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Gives the tones of a message campaign's messages to newcomers, by time and namespace."""
        if self.campaign.kind != Kind.MESSAGE:
            raise NotFound
        return Response(ReceptionSerializer(reception_in(self.campaign)).data)
