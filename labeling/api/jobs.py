"""Filling a pool, and following the jobs that do it."""

from http import HTTPStatus

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import AdminView, Input
from labeling.api.guards import UploadParser
from labeling.imports import requests
from labeling.imports.uploads import CONTENTS, UploadForm
from labeling.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "status", "stage", "done", "total", "outcome", "created_at"]


class UploadSerializer(Input):
    """Only describes `UploadForm`."""

    file = serializers.FileField(help_text="At most 200 MB. It may be compressed.")
    holds = serializers.ChoiceField(CONTENTS)


@extend_schema(tags=["Pool"])
class JobsView(AdminView):
    parser_classes = [UploadParser]

    @extend_schema(responses=JobSerializer(many=True))
    def get(self, request: Request, campaign_id: int) -> Response:
        """Lists the imports, newest first."""
        return self.page(self.campaign.jobs.order_by("-pk"), JobSerializer)

    @extend_schema(request=UploadSerializer, responses={202: JobSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Starts importing a file, sent as multipart form data."""
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            raise ValidationError(form.errors)
        job = form.start(self.campaign, self.user)
        return Response(JobSerializer(job).data, HTTPStatus.ACCEPTED)


@extend_schema(tags=["Pool"], responses={200: JobSerializer})
class JobView(AdminView):
    def get(self, request: Request, campaign_id: int, job_id: int) -> Response:
        """Shows an import's progress and outcome."""
        return Response(JobSerializer(get_object_or_404(self.campaign.jobs, pk=job_id)).data)

    def delete(self, request: Request, campaign_id: int, job_id: int) -> Response:
        """Cancels an import."""
        requests.cancel(get_object_or_404(self.campaign.jobs, pk=job_id), by=self.user)
        return self.get(request, campaign_id, job_id)
