"""A campaign's members and invitations."""

from http import HTTPStatus
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import AdminView, Input
from labeling.community import people
from labeling.models import Invitation, Membership, Role


class MemberSerializer(Input, serializers.ModelSerializer[Membership]):
    name = serializers.CharField(source="user", read_only=True)

    class Meta:
        model = Membership
        read_only_fields = [
            *("tasks_labelled", "tasks_compared", "agreement", "reliability", "is_flagged")
        ]
        fields = ["id", "name", "role", "is_excluded", *read_only_fields]


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    class Meta:
        model = Invitation
        fields = ["id", "role", "created_at", "expires_at"]


class InviteSerializer(Input):
    role = serializers.ChoiceField(Role.choices, default=Role.VOLUNTEER.value)
    count = serializers.IntegerField(default=1, min_value=1, max_value=people.MAX_INVITATIONS)


class LinksSerializer(serializers.Serializer[Any]):
    links = serializers.ListField(child=serializers.CharField(), help_text="Shown only this once.")


@extend_schema(tags=["People"], responses=MemberSerializer(many=True))
class MembersView(AdminView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Lists the members, with their counts and agreement."""
        members = self.campaign.memberships.select_related("user")
        return self.page(members.order_by("pk"), MemberSerializer)


@extend_schema(tags=["People"], request=MemberSerializer, responses=MemberSerializer)
class OneMemberView(AdminView):
    def patch(self, request: Request, campaign_id: int, member_id: int) -> Response:
        """Changes someone's role, or excludes or restores their labels."""
        member = get_object_or_404(self.campaign.memberships, pk=member_id)
        changes = self.read(MemberSerializer, partial=True)
        if "role" in changes:
            people.set_role(member, self.user, changes["role"])
        if "is_excluded" in changes:
            people.set_excluded(member, self.user, changes["is_excluded"])
        member.refresh_from_db()
        return Response(MemberSerializer(member).data)


@extend_schema(tags=["People"])
class InvitationsView(AdminView):
    @extend_schema(responses=InvitationSerializer(many=True))
    def get(self, request: Request, campaign_id: int) -> Response:
        """Lists the invitations that can still be used."""
        unspent = self.campaign.invitations.exclude(expires_at__lte=timezone.now())
        return self.page(unspent.order_by("-pk"), InvitationSerializer)

    @extend_schema(request=InviteSerializer, responses={201: LinksSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Makes links, each of which lets one person join."""
        links = people.invite_people(self.campaign, self.user, **self.read(InviteSerializer))
        return Response({"links": links}, HTTPStatus.CREATED)


@extend_schema(tags=["People"], responses={204: None})
class InvitationView(AdminView):
    def delete(self, request: Request, campaign_id: int, invitation_id: int) -> Response:
        """Revokes an invitation."""
        people.revoke(get_object_or_404(self.campaign.invitations, pk=invitation_id), self.user)
        return Response(status=HTTPStatus.NO_CONTENT)
