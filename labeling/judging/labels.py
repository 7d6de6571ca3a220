"""What a volunteer does with a task that was served to them."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Answers
from labeling.judging.queue import lock_member
from labeling.judging.verdicts import settle
from labeling.learning.schedule import request_round
from labeling.models import Assignment, Label, LabelSource, Membership, Task
from labeling.support.prepared import Slot, Update, Write, insertion, reading, updating, write

State = Assignment.State


@transaction.atomic
def save_label(
    member: Membership, task_id: int, answers: Mapping[str, object], *, save_id: UUID | None = None
) -> None:
    """Keeps a label however late it comes. A second one from the same person is a correction."""
    questionnaire = member.campaign.form.questionnaire
    label = Label(
        campaign_id=member.campaign_id,
        task_id=task_id,
        user_id=member.user_id,
        answers=questionnaire.complete(answers),
        save_id=save_id,
    )
    assignment = _lock_assignment(member, task_id)
    labels: list[Label] = _labels_of(task_id)
    current = [other for other in labels if other.superseded_at is None]
    own = next((other for other in current if _same_voter(other, label)), None)
    if save_id is None:
        repeated = own is not None and own.answers == label.answers
    else:
        repeated = any(other.save_id == save_id for other in labels)
    if repeated:
        return

    if own:
        current.remove(own)
        Label.objects.filter(pk=own.pk).update(superseded_at=label.created_at)
    else:
        member.tasks_labelled += 1
    label.is_excluded = member.is_excluded
    count = _set_count(member.pk, member.tasks_labelled)
    write(insertion([label]), _end(assignment, State.LABELLED), count)
    settle(member.campaign, assignment.task, [*current, label], chosen_by=assignment.pk)
    request_round(member.campaign_id)


@transaction.atomic
def skip(member: Membership, task_id: int) -> None:
    """The task goes to others and never again to this person. A label on it stays."""
    assignment = _lock_assignment(member, task_id)
    if assignment.state == State.LEASED:
        Task.objects.filter(pk=task_id).update(vacancies=F("vacancies") + 1)
    if assignment.state in {State.LEASED, State.EXPIRED}:
        write(_end(assignment, State.SKIPPED))


def own_answers(member: Membership, task_id: int) -> Answers | None:
    labels = Label.objects.current().filter(task=task_id, user=member.user_id)
    return labels.filter(source=LabelSource.PERSON).values_list("answers", flat=True).first()


def task_answered_before(member: Membership, task_id: int | None) -> int | None:
    """One step back from a task, or from the present if that task is still unanswered."""
    settled = member.campaign.assignments.settled().filter(user=member.user_id)
    if current := settled.filter(task=task_id).first():
        settled = settled.filter(settled_at__lt=current.settled_at)
    shown = settled.filter(task__state=Task.State.READY)
    return shown.order_by("-settled_at").values_list("task", flat=True).first()


def _lock_assignment(member: Membership, task_id: int) -> Assignment:
    """Locks its task too, so that simultaneous labels each count the other's vote."""
    lock_member(member)
    found: list[Assignment] = _locked(task_id, member.user_id)
    if not found or found[0].campaign_id != member.campaign_id:
        raise Refusal(_("This task was never served to you."))
    return found[0]


@reading
def _locked(task: Slot, user: Slot) -> QuerySet[Assignment]:
    assignments = Assignment.objects.select_related("task").select_for_update(no_key=True)
    return assignments.filter(task=task, user=user).defer("task__data", "task__verdict")


@reading
def _labels_of(task: Slot) -> QuerySet[Label]:
    return Label.objects.filter(task=task)


@updating
def _set_count(member: Slot, count: Slot) -> Update:
    return Membership.objects.filter(pk=member), {"tasks_labelled": count}


def _end(assignment: Assignment, state: State) -> Write:
    return _set_state(assignment.pk, assignment.settled_at or timezone.now(), state=state)


@updating
def _set_state(assignment: Slot, settled_at: Slot, *, state: str) -> Update:
    return Assignment.objects.filter(pk=assignment), {"state": state, "settled_at": settled_at}


def _same_voter(first: Label, second: Label) -> bool:
    return (first.user_id, first.source) == (second.user_id, second.source)
