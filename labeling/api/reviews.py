"""The reviewers' queue."""

from http import HTTPStatus

from django.db.models import Prefetch
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.base import Input, ReviewerView
from labeling.api.forms import AnswersField
from labeling.api.tasks import cards
from labeling.judging import reviews
from labeling.models import Label, Remark, Task


class VoteSerializer(serializers.ModelSerializer[Label]):
    user = serializers.CharField(allow_null=True)
    answers = AnswersField()

    class Meta:
        model = Label
        fields = ["user", "source", "answers", "is_excluded", "created_at"]


class RemarkSerializer(serializers.ModelSerializer[Remark]):
    user = serializers.CharField(allow_null=True)

    class Meta:
        model = Remark
        fields = ["user", "text", "created_at"]


class CaseSerializer(serializers.ModelSerializer[Task]):
    item = serializers.SerializerMethodField()
    verdict = AnswersField(allow_null=True)
    votes = VoteSerializer(many=True)
    remarks = RemarkSerializer(many=True)

    class Meta:
        model = Task
        fields = ["id", "item", "verdict", "is_disputed", "is_doubted", "votes", "remarks"]

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_item(self, task: Task) -> object:
        return self.context["items"].get(task.pk)


class DecisionSerializer(Input):
    answers = AnswersField()
    explanation = serializers.CharField(default="", allow_blank=True, max_length=2000)
    gold = serializers.ChoiceField(
        Task.Gold.values,
        required=False,
        allow_blank=True,
        help_text="Use the task for practice, or as a hidden check.",
    )


@extend_schema(tags=["Review"], responses=CaseSerializer(many=True))
class ReviewsView(ReviewerView):
    def get(self, request: Request, campaign_id: int) -> Response:
        """Lists disputed and doubted tasks, with every vote and the discussion."""
        votes = Label.objects.current().select_related("user").order_by("pk")
        waiting = reviews.not_held(self.member, reviews.waiting(self.campaign)).prefetch_related(
            Prefetch("labels", votes, to_attr="votes"),
            Prefetch("remarks", Remark.objects.select_related("user").order_by("pk")),
        )
        tasks = self.paginate_queryset(waiting) or []
        shown = cards(self.campaign, [task.pk for task in tasks], in_full=False)
        context = {"items": {card["id"]: card["item"] for card in shown}}
        return self.get_paginated_response(CaseSerializer(tasks, many=True, context=context).data)


@extend_schema(tags=["Review"], request=DecisionSerializer, responses={204: None})
class DecisionView(ReviewerView):
    def post(self, request: Request, campaign_id: int, task_id: int) -> Response:
        """Decides a task. The decision stands in training and exports."""
        tasks = reviews.not_held(self.member, reviews.reviewable(self.campaign))
        task = get_object_or_404(tasks, pk=task_id)
        reviews.decide_task(self.member, task, **self.read(DecisionSerializer))
        return Response(status=HTTPStatus.NO_CONTENT)
