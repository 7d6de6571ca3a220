"""What a task's labels come to, question by question, and how many more it wants."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Answer, Answers, Question, Questionnaire, Target
from labeling.models import Assignment, Campaign, Label, LabelSource, Membership, Split, Task
from labeling.models.tasks import PEOPLE
from labeling.support.prepared import Slot, Update, reading, updating, write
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
    if not (cast := [(answer, size) for answer, size in votes if answer is not None]):
        return question.blank
    match question.type:
        case "text":
            return "\n".join(sorted({str(note) for note, _size in cast if str(note).strip()}))
        case "multiple":
            return [
                option.value
                for option in question.options
                if _majority(
                    [(option.is_in(x), size) for x, size in cast], option.is_in(question.tie)
                )
            ]
        case "choice":
            ahead = crowd.leaders((question.category(answer), size) for answer, size in cast)
            tied = [option for option in question.options if (option.word,) in ahead]
            chosen = tied if len(tied) == 1 else [x for x in tied if x.is_in(question.tie)]
            return chosen[0].value if chosen else None
    tie = question.blank if question.tie is None else question.tie
    return _majority([(bool(answer), size) for answer, size in cast], tie)


def _majority(votes: list[tuple[bool, float]], tie: Answer) -> Answer:
    margin = crowd.margin(votes)
    return margin > 0 if margin else tie


def comparable(questionnaire: Questionnaire, votes: Sequence[Answers]) -> list[crowd.Answers]:
    """One task's votes, as the points on which people can agree or differ."""
    points: list[dict[str, Hashable]] = [{} for _vote in votes]
    for question in filter(attrgetter("is_judgment"), questionnaire.questions):
        asked = [(x, own) for x, own in zip(votes, points, strict=True) if question.name in x]
        # Options that nobody chose are left out, or anyone would agree on most of a long list.
        raised = [
            Target(f"{question.name}.{option.word}", question, option)
            for option in (question.options if question.type == "multiple" else ())
            if any(option.is_in(vote.get(question.name)) for vote in votes)
        ]
        for vote, own in asked:
            if raised:
                own.update((target.name, target.answer_in(vote)) for target in raised)
            else:
                own[question.name] = question.category(vote[question.name])
    return list(points)


def trust_in(campaign: Campaign) -> Trust:
    """Adaptive overlap stops when the weighted vote is clear, so it always weighs."""
    if not (campaign.weighs_votes or campaign.adapts_overlap):
        return EQUAL
    return dict(_reliabilities(campaign.pk))


@reading
def _reliabilities(campaign: Slot) -> QuerySet[Membership, tuple[int, float]]:
    voters = Membership.objects.filter(campaign=campaign, tasks_labelled__gt=0)
    return voters.values_list("user", "reliability")


def outcome(
    campaign: Campaign, task: Task, labels: Collection[Label], leases: int, trust: Trust
) -> dict[str, Any]:
    """The task's fields, given its current labels and the number of leases out."""
    if task.split == Split.AUDIT:
        labels = [label for label in labels if label.source in PEOPLE]
    questionnaire = campaign.form.questionnaire
    verdict = decide(questionnaire, labels, trust)
    voters = [x for x in labels if x.source == LabelSource.PERSON and not x.is_excluded]
    votes = comparable(questionnaire, [label.answers for label in voters])
    if task.split == Split.UNUSED or any(x.source in CLOSING and not x.is_excluded for x in labels):
        wanted = 0
    elif campaign.adapts_overlap:
        is_audit = task.split == Split.AUDIT
        reliabilities = (trust.get(label.user_id, crowd.USUAL_RELIABILITY) for label in voters)
        weighed = list(zip(votes, reliabilities, strict=True))
        wanted = crowd.labels_wanted(weighed, is_audit=is_audit, doubted=task.is_doubted)
    else:
        wanted = campaign.labels_per_task
    return {
        "verdict": verdict.answers,
        "verdict_source": verdict.source,
        "vote_count": verdict.vote_count,
        "vacancies": wanted - len(votes) - leases,
        "is_disputed": crowd.is_disputed(votes),
    }


def settle(
    campaign: Campaign, task: Task, labels: Collection[Label], chosen_by: int | None = None
) -> None:
    """The caller holds the task's lock. `chosen_by` counts only for the task's first label."""
    fields = outcome(campaign, task, labels, 0, trust_in(campaign))
    first_lease = task.chosen_by_id or chosen_by
    if not write(_set_outcome(task.pk, campaign.form_id, first_lease, *fields.values())):
        raise Refusal(_("The form has changed. Reload the page."))


@updating
def _set_outcome(
    task: Slot,
    form: Slot,
    chosen_by: Slot,
    verdict: Slot,
    source: Slot,
    votes: Slot,
    wanted: Slot,
    is_disputed: Slot,
) -> Update:
    leases = Assignment.objects.leased().filter(task=task).values(n=Func("pk", function="COUNT"))
    has_this_form = Exists(Campaign.objects.filter(pk=OuterRef("campaign"), form=form))
    return Task.objects.filter(has_this_form, pk=task), {
        "verdict": verdict,
        "verdict_source": source,
        "vote_count": votes,
        "vacancies": wanted - Subquery(leases, IntegerField()),
        "is_disputed": is_disputed,
        "chosen_by": chosen_by,
    }


def settle_again(campaign: Campaign, task_ids: Iterable[int]) -> None:
    """One lock at a time, so that this cannot deadlock with people who are labeling."""
    for task_id in task_ids:
        with transaction.atomic():
            task = Task.objects.select_for_update(no_key=True).get(pk=task_id)
            settle(campaign, task, list(task.labels.current()))


def change_labels_wanted(campaign: Campaign, before: int) -> None:
    """For tasks served but not judged. Others follow at their first lease, or the next round."""
    served = campaign.assignments.exclude(state=Assignment.State.LABELLED).values("task")
    wanted = campaign.tasks.filter(pk__in=served)
    change = F("vacancies") + campaign.first_labels - before
    wanted.exclude(verdict_source__in=PEOPLE).update(vacancies=change)
