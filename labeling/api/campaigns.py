"""Wikis, and a campaign's life."""

from http import HTTPStatus

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import AdminView, Endpoint, Input, MemberView
from labeling.api.forms import FormField
from labeling.campaigns import drafts, lifecycle
from labeling.campaigns.setup import configure
from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.kinds.views import KIND_OF_VIEW
from labeling.models import Campaign, Change, Role, Wiki

Status = Campaign.Status


class WikiSerializer(serializers.ModelSerializer[Wiki]):
    class Meta:
        model = Wiki
        fields = ["name", "host", "language"]


class NewWikiSerializer(Input):
    wiki = serializers.CharField(max_length=2000, help_text="A database name, or an address.")


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    """What every member may know."""

    wiki = serializers.CharField(source="wiki.name")
    form = FormField(source="form.questionnaire", help_text="Questions and shortcuts.")

    class Meta:
        model = Campaign
        fields = ["id", "name", "wiki", "kind", "status", "instructions", "info_url", "form"]


class SettingsSerializer(Input, serializers.ModelSerializer[Campaign]):
    class Meta:
        model = Campaign
        fields = [
            *("name", "instructions", "info_url", "is_published", "required_edits"),
            *("required_group", "labels_per_task", "adapts_overlap", "weighs_votes"),
            *("tasks_per_assignment", "strategy", "audit_share", "label_budget"),
            *("quality_target", "publishes_scores"),
        ]
        extra_kwargs = {
            "labels_per_task": {"min_value": 1},
            "tasks_per_assignment": {"min_value": 1},
            "audit_share": {"min_value": 0, "max_value": 1},
            "label_budget": {"min_value": 1, "max_value": 2**31 - 1},
            "required_edits": {"max_value": 2**31 - 1},
        }


class NewCampaignSerializer(SettingsSerializer):
    wiki = serializers.CharField(help_text="The name of a wiki that is open to you.")
    form = FormField(
        required=False, help_text="Questions and shortcuts. By default, damaging and good faith."
    )
    view = serializers.ChoiceField(
        list(KIND_OF_VIEW), required=False, help_text="How an item is shown, which sets its kind."
    )

    class Meta(SettingsSerializer.Meta):
        fields = ["wiki", "form", "view", *SettingsSerializer.Meta.fields]


class StatusSerializer(Input):
    status = serializers.ChoiceField([Status.OPEN.value, Status.PAUSED.value, Status.CLOSED.value])


class CloneSerializer(Input):
    name = serializers.CharField(max_length=255)


class ChangeSerializer(serializers.ModelSerializer[Change]):
    user = serializers.CharField(allow_null=True, help_text="Null for the command line.")
    person = serializers.CharField(allow_null=True, help_text="Whom it concerns.")
    details = serializers.DictField()

    class Meta:
        model = Change
        fields = ["id", "created_at", "user", "action", "person", "details"]


@extend_schema(tags=["Campaigns"])
class WikisView(Endpoint):
    @extend_schema(responses=WikiSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Lists the wikis on which you may start a campaign."""
        return self.page(lifecycle.wikis_open_to(self.user), WikiSerializer)

    @extend_schema(request=NewWikiSerializer, responses={201: WikiSerializer})
    def post(self, request: Request) -> Response:
        """Registers a wiki. Only site admins may."""
        if not self.user.is_site_admin:
            self.permission_denied(request, _("Only site admins can register a wiki."))
        wiki = lifecycle.register_wiki(self.user, self.read(NewWikiSerializer)["wiki"])
        return Response(WikiSerializer(wiki).data, HTTPStatus.CREATED)


@extend_schema(tags=["Campaigns"])
class CampaignsView(Endpoint):
    @extend_schema(responses=CampaignSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Lists your campaigns, newest first."""
        campaigns = Campaign.objects.visible_to(self.user).select_related("wiki", "form")
        return self.page(campaigns.order_by("-pk"), CampaignSerializer)

    @extend_schema(request=NewCampaignSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Starts a campaign as a draft, with you as its admin."""
        options = self.read(NewCampaignSerializer)
        wiki = lifecycle.wikis_open_to(self.user).filter(name=options.pop("wiki")).first()
        if wiki is None:
            raise ValidationError({"wiki": [_("You cannot start a campaign on this wiki.")]})
        form = options.pop("form", None)
        campaign = lifecycle.start_campaign(
            self.user,
            wiki,
            options.pop("name"),
            questionnaire=form or BUILT_IN_FORMS[DEFAULT_FORM],
            form_name="custom" if form else DEFAULT_FORM,
            **options,
        )
        return Response(CampaignSerializer(campaign).data, HTTPStatus.CREATED)


@extend_schema(tags=["Campaigns"], responses=CampaignSerializer)
class CampaignView(MemberView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Shows a campaign's instructions and questions."""
        return Response(CampaignSerializer(self.campaign).data)

    @extend_schema(responses={204: None}, extensions={"x-role": Role.ADMIN.value})
    def delete(self, request: Request, campaign_id: int) -> Response:
        """Deletes a draft in which nobody has labelled."""
        self.require(Role.ADMIN)
        drafts.delete_draft(self.campaign)
        return Response(status=HTTPStatus.NO_CONTENT)


@extend_schema(tags=["Campaigns"], request=SettingsSerializer, responses=SettingsSerializer)
class SettingsView(AdminView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Shows the settings."""
        return Response(SettingsSerializer(self.campaign).data)

    def patch(self, request: Request, campaign_id: int) -> Response:
        """Changes the settings that you name."""
        configure(self.campaign, by=self.user, **self.read(SettingsSerializer, partial=True))
        return self.get(request, campaign_id)


@extend_schema(tags=["Campaigns"], request=StatusSerializer, responses=CampaignSerializer)
class StatusView(AdminView):
    def post(self, request: Request, campaign_id: int) -> Response:
        """Launches, pauses, resumes or closes the campaign."""
        lifecycle.set_status(self.campaign, self.user, self.read(StatusSerializer)["status"])
        return Response(CampaignSerializer(self.campaign).data)


@extend_schema(tags=["Campaigns"], request=CloneSerializer, responses={201: CampaignSerializer})
class CloneView(AdminView):
    def post(self, request: Request, campaign_id: int) -> Response:
        """Starts a draft with this campaign's form and settings."""
        clone = lifecycle.clone(self.campaign, self.user, self.read(CloneSerializer)["name"])
        return Response(CampaignSerializer(clone).data, HTTPStatus.CREATED)


@extend_schema(tags=["Campaigns"], responses=ChangeSerializer(many=True))
class LogView(AdminView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Lists who changed what, newest first."""
        changes = self.campaign.changes.select_related("user", "person")
        return self.page(changes.order_by("-pk"), ChangeSerializer)
