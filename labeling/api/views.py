from typing import Any, cast

from django.http import StreamingHttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.views import APIView

from labeling.accounts import find_membership
from labeling.exports import ExportOptions, export_lines
from labeling.models import User


class ExportQuery(serializers.Serializer[Any]):
    all = serializers.BooleanField(default=False)
    votes = serializers.BooleanField(default=False)
    text = serializers.BooleanField(default=False)


class ExportView(APIView):
    """A campaign's observations as JSON Lines. Admins only: they show what labeling hides."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The body is JSON Lines whatever the client accepts; only errors need a renderer.
        return super().perform_content_negotiation(request, force=True)

    def get(self, request: Request, campaign_id: int) -> StreamingHttpResponse:
        member = find_membership(cast(User, request.user), campaign_id)
        if member is None:
            raise NotFound
        if not member.is_admin:
            raise PermissionDenied(_("Only the campaign's admins may export it."))
        query = ExportQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        name = f"{slugify(member.campaign.wiki.name)}-campaign-{campaign_id}.jsonl"
        response = StreamingHttpResponse(
            export_lines(member.campaign, ExportOptions(**query.validated_data)),
            content_type="application/x-ndjson",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
        add_never_cache_headers(response)
        return response
