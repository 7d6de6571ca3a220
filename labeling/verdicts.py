"""What a task's labels come to, question by question, and how many more it wants."""

from collections.abc import Collection, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Func, Q, Subquery

from labeling.models import Assignment, Campaign, Label, LabelSource, Split, Task
from labeling.models.tasks import PEOPLE
from labeling.questions import Answer, Answers, Question, Questionnaire
from learner import crowd

Trust = Mapping[int | None, float]  # Reliability, by user.
EQUAL: Trust = {}
CLOSING = {LabelSource.REVIEW, LabelSource.IMPORTED}


class Verdict(NamedTuple):
    answers: Answers | None
    source: str
    vote_count: int


def decide(
    questionnaire: Questionnaire, labels: Collection[Label], trust: Trust = EQUAL
) -> Verdict:
    """Among the labels of the most trusted source. With no `trust`, by majority."""
    if not (counted := [label for label in labels if not label.is_excluded]):
        return Verdict(None, "", 0)
    source = min((label.source for label in counted), key=LabelSource.values.index)
    if source == LabelSource.REVIEW:  # The latest decision stands alone.
        counted = [max((x for x in counted if x.source == source), key=attrgetter("pk"))]
    votes = [
        (label.answers, crowd.weight(trust.get(label.user_id, crowd.USUAL_RELIABILITY)))
        for label in counted
        if label.source == source
    ]
    answers = {
        question.name: _winner(question, [(said.get(question.name), size) for said, size in votes])
        for question in questionnaire.questions
    }
    return Verdict(answers, source, len(votes))


def _winner(question: Question, votes: list[tuple[Answer, float]]) -> Answer:
    if margin := crowd.margin(votes):
        return margin > 0
    return question.tie if any(vote for vote, _size in votes) else None


def trust_in(campaign: Campaign) -> Trust:
    """Adaptive overlap stops when the weighted vote is clear, so it always weighs."""
    if not (campaign.weighs_votes or campaign.adapts_overlap):
        return EQUAL
    voters = campaign.memberships.filter(tasks_labelled__gt=0)
    return dict(voters.values_list("user", "reliability"))


def outcome(
    campaign: Campaign, task: Task, labels: Collection[Label], leases: int | Subquery, trust: Trust
) -> dict[str, Any]:
    """The task's fields, given its current labels and the number of leases out."""
    if task.split == Split.AUDIT:
        labels = [label for label in labels if label.source in PEOPLE]
    verdict = decide(campaign.form.questionnaire, labels, trust)
    votes = [
        (label.answers, trust.get(label.user_id, crowd.USUAL_RELIABILITY))
        for label in labels
        if label.source == LabelSource.PERSON and not label.is_excluded
    ]
    if task.split == Split.UNUSED or any(x.source in CLOSING and not x.is_excluded for x in labels):
        wanted = 0
    elif campaign.adapts_overlap:
        is_audit = task.split == Split.AUDIT
        wanted = crowd.labels_wanted(votes, is_audit=is_audit, doubted=task.is_doubted)
    else:
        wanted = campaign.labels_per_task
    return {
        "verdict": verdict.answers,
        "verdict_source": verdict.source,
        "vote_count": verdict.vote_count,
        "vacancies": wanted - len(votes) - leases,
        "is_disputed": crowd.is_disputed([answers for answers, _trust in votes]),
    }


def settle(campaign: Campaign, task: Task, labels: Collection[Label], **more: Any) -> None:
    """The caller holds the task's lock."""
    leases = Assignment.objects.leased().filter(task=task).values(n=Func("pk", function="COUNT"))
    fields = outcome(campaign, task, labels, Subquery(leases), trust_in(campaign))
    Task.objects.filter(pk=task.pk).update(**fields, **more)


def settle_again(campaign: Campaign, task_ids: Iterable[int]) -> None:
    """One lock at a time, so that this cannot deadlock with people who are labeling."""
    for task_id in task_ids:
        with transaction.atomic():
            task = Task.objects.select_for_update(no_key=True).get(pk=task_id)
            settle(campaign, task, list(task.labels.current()))


def change_labels_wanted(campaign: Campaign, before: int) -> None:
    """For the tasks that nobody has judged. The next round brings the others up to date."""
    wanted = campaign.tasks.filter(Q(vacancies__gt=0) | ~Q(drawn_at=None))
    change = F("vacancies") + campaign.first_labels - before
    wanted.exclude(verdict_source__in=PEOPLE).update(vacancies=change)
