from http import HTTPStatus
from typing import Any, cast

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from labeling.accounts import find_membership
from labeling.exports import ExportOptions, export_csv, export_lines
from labeling.imports import requests
from labeling.models import Campaign, Job, User
from labeling.uploads import UploadForm


class AdminView(APIView):
    """For a campaign's admins. To anyone outside it, the campaign does not exist."""

    campaign: Campaign

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        member = find_membership(cast(User, request.user), kwargs["campaign_id"])
        if member is None:
            raise NotFound
        if not member.is_admin:
            raise PermissionDenied(_("Only the campaign’s admins may do this."))
        self.campaign = member.campaign


class ExportQuery(serializers.Serializer[Any]):
    all = serializers.BooleanField(default=False)
    votes = serializers.BooleanField(default=False)
    text = serializers.BooleanField(default=False)
    csv = serializers.BooleanField(default=False)


class ExportView(AdminView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The query chooses the format, whatever the client accepts. Only errors need a renderer.
        return super().perform_content_negotiation(request, force=True)

    def get(self, request: Request, campaign_id: int) -> StreamingHttpResponse:
        query = ExportQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        as_csv = query.validated_data.pop("csv")
        name = f"{slugify(self.campaign.wiki.name)}-campaign-{campaign_id}"
        name += ".csv" if as_csv else ".jsonl"
        response = StreamingHttpResponse(
            (export_csv if as_csv else export_lines)(
                self.campaign, ExportOptions(**query.validated_data)
            ),
            content_type="text/csv; charset=utf-8" if as_csv else "application/x-ndjson",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
        add_never_cache_headers(response)
        return response


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "status", "stage", "done", "total", "outcome", "created_at"]


class JobsView(AdminView):
    def post(self, request: Request, campaign_id: int) -> Response:
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            raise ValidationError(form.errors)
        return Response(JobSerializer(form.start(self.campaign)).data, HTTPStatus.ACCEPTED)


class JobView(AdminView):
    def get(self, request: Request, campaign_id: int, job_id: int) -> Response:
        return Response(JobSerializer(get_object_or_404(self.campaign.jobs, pk=job_id)).data)

    def delete(self, request: Request, campaign_id: int, job_id: int) -> Response:
        requests.cancel(get_object_or_404(self.campaign.jobs, pk=job_id))
        return self.get(request, campaign_id, job_id)
