"""A volunteer's own pages: the practice run, and their answers so far."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from labeling.forms.controls import Controls
from labeling.judging import reviews
from labeling.judging.cards import displays, items_of
from labeling.kinds import kind_of
from labeling.models import LabelSource, Membership
from labeling.web.access import Request, members_only
from labeling.web.forms import AnswersForm

PAGE_SIZE = 50


@require_http_methods(["GET", "POST"])
@members_only
def practice(request: Request, member: Membership, step: int) -> HttpResponse:
    """Answers given here are not labels, and are not kept."""
    campaign, kind = member.campaign, kind_of(member.campaign)
    tasks = list(reviews.practice_tasks(campaign))
    if not 1 <= step <= len(tasks):
        return redirect("label", campaign.pk)
    task, questionnaire = tasks[step - 1], campaign.form.questionnaire
    controls = Controls(questionnaire.localised())
    context: dict[str, Any] = {
        "campaign": campaign,
        "kind": kind,
        "controls": controls,
        "card": {"item": displays(campaign, [task.pk], in_full=True).get(task.pk)},
        "step": step,
        "steps": len(tasks),
    }
    form = AnswersForm(questionnaire, request.POST)
    if request.method == "POST" and form.is_valid():
        given, known = form.answers, task.verdict or {}
        context |= {
            "known": known,
            "is_right": campaign.form.questionnaire.agrees(given, known),
            "explanation": reviews.explanation_of(task),
        }
        if step == len(tasks):
            member.has_practised = True
            member.save(update_fields=["has_practised"])
    return render(request, "people/practice.html", context)


@require_GET
@members_only
def history(request: Request, member: Membership) -> HttpResponse:
    campaign, kind = member.campaign, kind_of(member.campaign)
    own = campaign.labels.current().filter(user=member.user_id, source=LabelSource.PERSON)
    page = Paginator(own.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    items = items_of(campaign, [label.task_id for label in page])
    rows = [
        {
            "task_id": label.task_id,
            "answers": label.answers,
            "created_at": label.created_at,
            "title": label.task_id in items and kind.title(items[label.task_id], campaign.wiki),
        }
        for label in page
    ]
    return render(
        request, "people/history.html", {"campaign": campaign, "page": page, "rows": rows}
    )
