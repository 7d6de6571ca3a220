"""The labeling page. With JavaScript it is loaded once, and each answer brings further cards."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from labeling.campaigns.counts import count_labels
from labeling.errors import Refusal
from labeling.forms.controls import Controls
from labeling.forms.questions import Answers
from labeling.judging import labels, queue, reviews
from labeling.judging.cards import displays
from labeling.kinds import kind_of
from labeling.models import Membership
from labeling.web.access import Request, members_only
from labeling.web.forms import AnswerForm

# Lists the tasks held. The script trusts no reply without it: a Wi-Fi portal also answers 200.
RECEIPT_HEADER = "Winnow-Receipt"


@dataclass(frozen=True)
class Card:
    """What a volunteer sees of a task. Nothing else of it reaches the template."""

    task_id: int
    item: object
    is_settled: bool = False
    given: Answers | None = None  # This person's own answers. A settled card with none was skipped.


@require_GET
@members_only
def label(request: Request, member: Membership) -> HttpResponse:
    if request.htmx:
        return _more_cards(request, member, request.GET)
    is_new = not (member.has_practised or member.tasks_labelled or member.is_reviewer)
    if is_new and reviews.practice_tasks(member.campaign).exists():
        return redirect("practice", member.campaign_id, 1)
    return _page(request, member)


@require_GET
@members_only
def revisit(request: Request, member: Membership, task_id: int) -> HttpResponse:
    """One of this person's own tasks, to correct it or to see it in full."""
    assignment = member.campaign.assignments.filter(user=member.user_id, task=task_id).first()
    in_full = "full" in request.GET
    cards = _cards(member, [task_id], in_full=in_full) if assignment else []
    if not assignment or not cards:
        raise Http404
    given = labels.own_answers(member, task_id)
    card = replace(cards[0], is_settled=assignment.settled_at is not None, given=given)
    if not request.htmx:
        return _page(request, member, first=card)
    template = kind_of(member.campaign).TEMPLATE if in_full else "labeling/_card.html"
    return render(request, template, _shared(member, card=card))


@require_GET
@members_only
def back(request: Request, member: Membership) -> HttpResponse:
    start = next(iter(_task_ids(request.GET, "from")), None)
    if task_id := labels.task_answered_before(member, start):
        return redirect("revisit", member.campaign_id, task_id)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)  # Browsers and htmx both stay where they are.


@require_POST
@members_only
def answer(request: Request, member: Membership) -> HttpResponse:
    form = AnswerForm(member.campaign.form.questionnaire, request.POST)
    try:
        answers, data = form.valid_answers(), form.cleaned_data
        if data["volunteer"] != member.user_id:  # Someone else has signed in, in another tab.
            return render(request, "403_csrf.html", status=HTTPStatus.UNAUTHORIZED)
        if data["skip"]:
            labels.skip(member, data["task"])
        else:
            labels.save_label(member, data["task"], answers, save_id=data["save_id"])
    except Refusal as refusal:
        if request.htmx:
            response = HttpResponse(str(refusal), "text/plain", headers={RECEIPT_HEADER: "refused"})
        else:
            response = _page(request, member, first=_unsaved(member, form), problem=str(refusal))
        response.status_code = HTTPStatus.BAD_REQUEST
        return response
    if request.htmx:
        return _more_cards(request, member, request.POST)
    return redirect("label", member.campaign_id)


def _unsaved(member: Membership, form: AnswerForm) -> Card | None:
    """The card of a refused answer, with what was ticked and typed."""
    held = member.campaign.assignments.filter(
        user=member.user_id, task=form.cleaned_data.get("task")
    )
    cards = _cards(member, list(held.values_list("task", flat=True)))
    return replace(cards[0], given=form.answers) if cards else None


def _page(
    request: Request, member: Membership, *, first: Card | None = None, problem: str = ""
) -> HttpResponse:
    context = _deck(member, have=[first.task_id] if first else [])
    if first:
        context["cards"].insert(0, first)
    given = first.given if first else None
    context |= {
        "controls": Controls(member.campaign.form.questionnaire.localised(), given),
        "problem": problem,
    }
    return render(request, "labeling/page.html", context)


def _more_cards(request: Request, member: Membership, parameters: QueryDict) -> HttpResponse:
    context = _deck(member, have=_task_ids(parameters, "have"))
    response = render(request, "labeling/_more.html", context)
    response[RECEIPT_HEADER] = json.dumps(context["hand"])
    return response


def _deck(member: Membership, *, have: Collection[int]) -> dict[str, Any]:
    hand = queue.deal(member)
    set_size = member.campaign.tasks_per_assignment
    return _shared(
        member,
        hand=hand,
        cards=_cards(member, [task_id for task_id in hand if task_id not in have]),
        idle=None if hand else queue.explain_idle(member).name,
        others_count=lambda: count_labels(member.campaign) - member.tasks_labelled,
        done_in_set=member.tasks_labelled and (member.tasks_labelled - 1) % set_size + 1,
    )


def _shared(member: Membership, **context: Any) -> dict[str, Any]:
    campaign = member.campaign
    return {"member": member, "campaign": campaign, "kind": kind_of(campaign), **context}


def _cards(member: Membership, task_ids: list[int], *, in_full: bool = False) -> list[Card]:
    return [Card(*pair) for pair in displays(member.campaign, task_ids, in_full=in_full).items()]


def _task_ids(parameters: QueryDict, name: str) -> list[int]:
    words = parameters.get(name, "").split()
    return [int(word) for word in words if word.isdecimal() and len(word) < 19]
