"""Scores, in the shape of ORES's version 3."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotFound, ParseError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from labeling.api.guards import BoundedJSONParser, Throttle
from labeling.errors import Refusal
from labeling.models import Campaign, Kind, Role, User
from labeling.models.tasks import EXCLUSION_LABELS
from labeling.quality.model_info import Json, model_info, version_of
from labeling.sources.entries import Entry, Exclusion
from labeling.store.wikis import WEB_PATIENCE
from learner.diff import Diff
from learner.edits import is_logged_out

MAX_REVISIONS = 50
MAX_TEXT_BYTES = 2 << 20  # MediaWiki's own limit.
ERROR_TYPES = {
    Exclusion.HIDDEN: "RevisionNotFound",
    Exclusion.MISSING: "RevisionNotFound",
    Exclusion.NO_PARENT: "RevisionNotFound",
}


class Unavailable(APIException):
    status_code = HTTPStatus.SERVICE_UNAVAILABLE


class PageText(serializers.Field[str, Any, str, Any]):
    """A `CharField` would look at each character in Python, for longer than scoring takes."""

    def to_internal_value(self, data: Any) -> str:
        with suppress(UnicodeError):
            if isinstance(data, str) and len(data.encode()) <= MAX_TEXT_BYTES:
                return data
        raise serializers.ValidationError(_("Must be text of at most 2 MB."))


class PostedEdit(serializers.Serializer[Any]):
    parent_text, text = PageText(), PageText()
    page_title = serializers.CharField(default="", allow_blank=True, max_length=1000)
    comment = serializers.CharField(default=None, allow_blank=True, max_length=5000)
    timestamp = serializers.DateTimeField(default=None)
    user = serializers.CharField(default="", allow_blank=True, max_length=1000)
    user_is_anon = serializers.BooleanField(default=None, allow_null=True)
    minor = serializers.BooleanField(default=None, allow_null=True)

    def edit(self) -> tuple[Entry, Diff]:
        self.is_valid(raise_exception=True)
        data = self.validated_data
        old, new, user = data["parent_text"], data["text"], data["user"]
        entry = Entry(
            rev_id=0,
            title=data["page_title"],
            timestamp=data["timestamp"],
            logged_out=data["user_is_anon"]
            or (is_logged_out(user) if user else data["user_is_anon"]),
            summary=data["comment"],
            minor=data["minor"],
            size=len(new.encode()),
            parent_size=len(old.encode()),
        )
        return entry, Diff.between(old, new)


class ScoresView(APIView):
    """Open to all for a campaign that publishes its scores, and otherwise to its reviewers."""

    permission_classes = [AllowAny]
    metadata_class = None
    schema = None  # These have the shape of ORES, and a manual of their own.
    parser_classes = [BoundedJSONParser]
    throttle_classes = [Throttle]

    def get(
        self, request: Request, wiki: str = "", rev_id: int | None = None, model: str = ""
    ) -> Response:
        if not wiki:
            wikis = self.campaigns().values_list("wiki__name", flat=True)
            return Response(
                {name: self.describe(self.models_of(name, "")) for name in sorted(set(wikis))}
            )
        words = [str(rev_id)] if rev_id is not None else self.listed("revids")
        if len(words) > MAX_REVISIONS or not all(
            w.isdecimal() and len(w) < 20 and 0 < int(w) < 2**63 for w in words
        ):
            raise ParseError(
                _("revids takes at most %d revision ids, parted by |.") % MAX_REVISIONS
            )
        edits = {word: (Entry(int(word)), None) for word in words}
        return Response({wiki: self.scored(self.models_of(wiki, model), edits)})

    def post(self, request: Request, wiki: str = "", **path: Any) -> Response:
        if not wiki or path:
            return self.http_method_not_allowed(request)
        models = self.models_of(wiki, "")
        return Response({wiki: self.scored(models, {"edit": PostedEdit(data=request.data).edit()})})

    def campaigns(self) -> Any:
        trained = Campaign.objects.filter(kind=Kind.EDIT).exclude(current_round=None)
        trained = trained.select_related("wiki", "form", "current_round")
        user = self.request.user
        if not isinstance(user, User):
            return trained.filter(publishes_scores=True)
        mine = user.memberships.filter(role__in=[Role.REVIEWER, Role.ADMIN]).values("campaign")
        return (
            trained
            if user.is_site_admin
            else trained.filter(Q(publishes_scores=True) | Q(pk__in=mine))
        )

    def models_of(self, wiki: str, model: str) -> dict[str, Campaign]:
        """Each question is answered by the newest campaign that asks it, a published one first."""
        campaigns = self.campaigns().filter(wiki__name=wiki).order_by("publishes_scores", "pk")
        offered = {t.name: each for each in campaigns for t in each.form.questionnaire.targets}
        if not offered:
            raise NotFound(_("No scorers available for %s.") % wiki)
        wanted = [model] if model else self.listed("models") or list(offered)
        if unknown := set(wanted) - offered.keys():
            raise NotFound(
                _("Models %(names)s are not available for %(wiki)s.")
                % {"names": sorted(unknown), "wiki": wiki}
            )
        return {name: offered[name] for name in wanted}

    def describe(self, models: dict[str, Campaign]) -> Json:
        if "model_info" not in self.request.query_params:
            return {
                "models": {name: {"version": version_of(each)} for name, each in models.items()}
            }
        try:
            paths = self.listed("model_info")
            return {
                "models": {name: model_info(each, name, paths) for name, each in models.items()}
            }
        except LookupError as error:
            raise ParseError(_("model_info has no “%s”.") % error) from error

    def scored(self, models: dict[str, Campaign], edits: dict[str, Any]) -> Json:
        described = self.describe(models)
        if not edits:
            return described

        scores: dict[str, Json] = {key: {} for key in edits}
        for campaign in set(models.values()):
            try:
                found = self.documents(campaign, list(edits.values()))
            except Refusal as refusal:
                raise Unavailable(str(refusal)) from refusal
            for key, document in zip(edits, found, strict=True):
                scores[key] |= {name: document(name) for name in models if models[name] == campaign}
        return described | {"scores": scores}

    def documents(self, campaign: Campaign, edits: Sequence[Any]) -> list[Any]:
        from labeling.intake.edit import measure_entries  # Only a process that scores loads these.
        from labeling.learning.scoring import current_model

        model = current_model(campaign, may_train=False)
        packed = measure_entries(campaign.wiki, edits, model.features, WEB_PATIENCE)
        usable = [each for each in packed if isinstance(each, bytes)]
        scores = iter(model.score_packed(usable))
        features = model.features if "features" in self.request.query_params else None
        return [
            partial(_failure, each)
            if isinstance(each, Exclusion)
            else partial(_success, next(scores), features.named_values(each) if features else None)
            for each in packed
        ]

    def listed(self, name: str) -> list[str]:
        return [word for word in self.request.query_params.get(name, "").split("|") if word]

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        code = HTTPStatus(response.status_code).phrase.lower()
        detail = response.data.get("detail", response.data)
        response.data = {"error": {"code": code, "message": detail}}
        return response

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response["Access-Control-Allow-Origin"] = "*"  # For gadgets. Browsers send no cookies then.
        return super().finalize_response(request, response, *args, **kwargs)


def _success(score: dict[str, float], features: Json | None, question: str) -> Json:
    if question not in score:
        return {
            "error": {"type": "ModelNotTrained", "message": _("This question has no model yet.")}
        }
    probability = {"false": round(1 - score[question], 6), "true": score[question]}
    document: Json = {"score": {"prediction": score[question] >= 0.5, "probability": probability}}
    return document | ({"features": features} if features else {})


def _failure(reason: Exclusion, question: str) -> Json:
    kind = ERROR_TYPES.get(reason, "TextDeleted")
    return {"error": {"type": kind, "message": f"{kind}: {EXCLUSION_LABELS[reason]}"}}
