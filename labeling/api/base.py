"""What every endpoint shares: who may call it, from where, and how lists and refusals look."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, cast

from django.core.exceptions import ValidationError as InvalidModel
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ParseError, PermissionDenied, ValidationError
from rest_framework.fields import get_error_detail
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from labeling.api.guards import BoundedJSONParser, Throttle
from labeling.community.accounts import find_membership
from labeling.errors import Refusal
from labeling.models import Campaign, Membership, Role, User
from labeling.models.campaigns import BeingEmptied

PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Max-Age": "86400",
}


class CrossOrigin(APIView):
    """For gadgets, which run on the wiki's origin. Under `*` a browser lends them no session."""

    throttle_classes = [Throttle]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response: HttpResponseBase
        if request.method == "OPTIONS":  # A preflight carries no token.
            response = HttpResponse(status=HTTPStatus.NO_CONTENT, headers=PREFLIGHT)
        else:
            response = super().dispatch(request, *args, **kwargs)
            add_never_cache_headers(response)
        response["Access-Control-Allow-Origin"] = "*"
        return response


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class Input(serializers.Serializer[Any]):
    """A misspelt key would otherwise be ignored, and look like a success."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            known = {name for name, field in self.fields.items() if not field.read_only}
            if unknown := sorted(data.keys() - known):
                raise ValidationError({name: [_("This cannot be set.")] for name in unknown})
        return super().to_internal_value(data)


class Described(AutoSchema):
    def get_extensions(self) -> dict[str, Any]:
        return {"x-role": self.view.role.value} if isinstance(self.view, MemberView) else {}


class Endpoint(CrossOrigin, GenericAPIView[Any]):
    schema = Described()
    pagination_class = Pages
    parser_classes: Sequence[type[BaseParser]] = [BoundedJSONParser]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def read(self, shape: type[serializers.Serializer[Any]], **options: Any) -> dict[str, Any]:
        body = shape(data=self.request.data, **options)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def query(self, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        parameters = shape(data=self.request.query_params)
        parameters.is_valid(raise_exception=True)
        return dict(parameters.validated_data)

    def page(self, rows: QuerySet[Any], shape: type[serializers.Serializer[Any]]) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True).data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, BeingEmptied):
            return Response({"detail": str(exc)}, HTTPStatus.CONFLICT)
        if isinstance(exc, Refusal):
            exc = ParseError(str(exc))
        elif isinstance(exc, InvalidModel):
            exc = ValidationError(get_error_detail(exc))
        return super().handle_exception(exc)


class MemberView(Endpoint):
    """To anyone outside a campaign, it does not exist."""

    role = Role.VOLUNTEER
    member: Membership
    campaign: Campaign

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        member = find_membership(self.user, kwargs["campaign_id"])
        if member is None:
            raise NotFound
        self.member, self.campaign = member, member.campaign
        self.require(self.role)

    def require(self, role: Role) -> None:
        if not self.member.holds(role):
            raise PermissionDenied(_("Your role in this campaign does not allow this."))


class MentorView(MemberView):
    role = Role.MENTOR


class ReviewerView(MemberView):
    role = Role.REVIEWER


class AdminView(MemberView):
    role = Role.ADMIN
