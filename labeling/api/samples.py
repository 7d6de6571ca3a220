"""Sampling the live wiki."""

from http import HTTPStatus
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import AdminView, Input
from labeling.api.jobs import JobSerializer
from labeling.campaigns import lifecycle
from labeling.sources.sampling import PoolRules

USUAL = PoolRules()


class PoolRulesSerializer(Input):
    """Without the rules that are regular expressions, since one could stall a worker."""

    size = serializers.IntegerField(default=USUAL.size, min_value=1, max_value=1_000_000)
    reverted_share = serializers.FloatField(default=USUAL.reverted_share, min_value=0, max_value=1)
    history_size = serializers.IntegerField(
        default=USUAL.history_size, min_value=0, max_value=1_000_000
    )
    namespaces = serializers.ListField(
        child=serializers.IntegerField(min_value=0),
        default=list(USUAL.namespaces),
        min_length=1,
        max_length=100,
    )
    since = serializers.DateTimeField(required=False)
    until = serializers.DateTimeField(required=False)
    bots = serializers.BooleanField(default=USUAL.bots, help_text="Keep edits by bots.")
    merge_consecutive = serializers.BooleanField(default=USUAL.merge_consecutive)
    revert_radius = serializers.IntegerField(
        default=USUAL.revert_radius, min_value=1, max_value=USUAL.revert_radius
    )
    revert_window = serializers.FloatField(
        required=False, min_value=0.01, max_value=100_000, help_text="In hours."
    )
    trusted_groups = serializers.ListField(
        child=serializers.CharField(max_length=255), required=False, max_length=100
    )
    trusted_edits = serializers.IntegerField(required=False, min_value=0, max_value=2**31 - 1)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "since" in attrs and "until" in attrs and attrs["since"] >= attrs["until"]:
            raise serializers.ValidationError({"until": _("The end must come after the start.")})
        return attrs


@extend_schema(tags=["Pool"], request=PoolRulesSerializer, responses={202: JobSerializer})
class SampleView(AdminView):
    def post(self, request: Request, campaign_id: int) -> Response:
        """Starts adding a sample of the live wiki to the pool."""
        rules = msgspec.convert(self.read(PoolRulesSerializer), PoolRules)
        job = lifecycle.sample_wiki(self.campaign, self.user, rules)
        return Response(JobSerializer(job).data, HTTPStatus.ACCEPTED)
