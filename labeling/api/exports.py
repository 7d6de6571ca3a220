"""What comes out of a campaign."""

from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from labeling.api.base import AdminView
from labeling.campaigns.exports import ExportOptions, export_csv, export_lines


class ExportQuery(serializers.Serializer[Any]):
    all = serializers.BooleanField(default=False)
    votes = serializers.BooleanField(default=False)
    text = serializers.BooleanField(default=False)
    csv = serializers.BooleanField(default=False)


class ExportView(AdminView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The query chooses the format, whatever the client accepts. Only errors need a renderer.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        tags=["Results"],
        parameters=[ExportQuery],
        responses={(200, "application/x-ndjson"): str, (200, "text/csv"): str},
    )
    def get(self, request: Request, campaign_id: int) -> StreamingHttpResponse:
        """Streams the observations, as JSON lines or CSV."""
        options = self.query(ExportQuery)
        as_csv = options.pop("csv")
        name = f"{slugify(self.campaign.wiki.name)}-campaign-{campaign_id}"
        name += ".csv" if as_csv else ".jsonl"
        return StreamingHttpResponse(
            (export_csv if as_csv else export_lines)(self.campaign, ExportOptions(**options)),
            content_type="text/csv; charset=utf-8" if as_csv else "application/x-ndjson",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
