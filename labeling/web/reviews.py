"""The reviewers' queue."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from labeling.errors import Refusal
from labeling.forms.controls import Controls
from labeling.judging import reviews
from labeling.judging.cards import displays, items_of
from labeling.kinds import kind_of
from labeling.models import Membership, Role, Task
from labeling.web.access import Request, requires
from labeling.web.forms import AnswersForm

PAGE_SIZE = 30


class RemarkForm(forms.Form):
    text = forms.CharField(
        label=_("Comment or explanation"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    gold = forms.ChoiceField(
        label=_("Use as a gold task"), required=False, choices=[("", _("No")), *Task.Gold.choices]
    )


@require_GET
@requires(Role.REVIEWER)
def review_queue(request: Request, member: Membership) -> HttpResponse:
    campaign = member.campaign
    judged = reviews.reviewable(campaign).order_by("-chosen_by", "-pk")
    lists = {
        "waiting": reviews.waiting(campaign),
        "decided": judged.filter(reviews.DECIDED),
        "all": judged,
    }
    shown = request.GET["show"] if request.GET.get("show") in lists else "waiting"
    task_ids = reviews.not_held(member, lists[shown]).values_list("pk", flat=True)
    page = Paginator(task_ids, PAGE_SIZE).get_page(request.GET.get("page"))
    tasks = Task.objects.defer("data").in_bulk(list(page))
    kind, items = kind_of(campaign), items_of(campaign, page)
    titles = {pk: kind.title(item, campaign.wiki) or item.key for pk, item in items.items()}
    rows = [(tasks[pk], titles.get(pk, "")) for pk in page]
    context = {"campaign": campaign, "page": page, "rows": rows, "shown": shown}
    return render(request, "people/queue.html", context)


@require_http_methods(["GET", "POST"])
@requires(Role.REVIEWER)
def review(request: Request, member: Membership, task_id: int) -> HttpResponse:
    campaign, kind = member.campaign, kind_of(member.campaign)
    task = get_object_or_404(reviews.not_held(member, reviews.reviewable(campaign)), pk=task_id)
    form = RemarkForm(request.POST or None, initial={"gold": task.gold})
    context: dict[str, Any] = {"campaign": campaign, "task": task, "form": form, "kind": kind}
    decision, given = AnswersForm(campaign.form.questionnaire, request.POST), None
    try:
        if form.is_valid():
            return _respond(request, member, task, decision, **form.cleaned_data)
    except Refusal as refusal:
        context["problem"], given = refusal, decision.answers
    context |= {
        "controls": Controls(campaign.form.questionnaire.localised(), given),
        "card": {"item": displays(campaign, [task.pk], in_full=True).get(task.pk)},
        "votes": task.labels.current().select_related("user").order_by("pk"),
        "remarks": task.remarks.select_related("user").order_by("pk"),
    }
    return render(request, "people/review.html", context)


def _respond(
    request: Request, member: Membership, task: Task, decision: AnswersForm, text: str, gold: str
) -> HttpResponse:
    campaign = member.campaign
    if "comment" in request.POST:
        if text:
            task.remarks.create(user=member.user, text=text)
        return redirect("review", campaign.pk, task.pk)
    reviews.decide_task(member, task, decision.valid_answers(), explanation=text, gold=gold)
    if following := reviews.not_held(member, reviews.waiting(campaign)).first():
        return redirect("review", campaign.pk, following.pk)
    return redirect("reviews", campaign.pk)
