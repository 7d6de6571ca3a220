"""What a volunteer does with a task that was served to them."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.models import Assignment, Label, LabelSource, Membership, Task
from labeling.questions import Answers
from labeling.queue import lock_member
from labeling.schedule import request_round
from labeling.verdicts import settle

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
    labels = list(Label.objects.filter(task=task_id))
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
        member.save(update_fields=["tasks_labelled"])
    label.is_excluded = member.is_excluded
    label.save()
    _end(assignment, State.LABELLED)
    task = assignment.task
    settle(member.campaign, task, [*current, label], chosen_by=task.chosen_by_id or assignment.pk)
    request_round(member.campaign_id)


@transaction.atomic
def skip(member: Membership, task_id: int) -> None:
    """The task goes to others and never again to this person. A label on it stays."""
    assignment = _lock_assignment(member, task_id)
    if assignment.state == State.LEASED:
        Task.objects.filter(pk=task_id).update(vacancies=F("vacancies") + 1)
    if assignment.state in {State.LEASED, State.EXPIRED}:
        _end(assignment, State.SKIPPED)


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
    assignments = Assignment.objects.select_related("task").select_for_update(no_key=True)
    try:
        return assignments.get(task=task_id, user=member.user_id, campaign=member.campaign_id)
    except Assignment.DoesNotExist:
        raise Refusal(_("This task was never served to you.")) from None


def _end(assignment: Assignment, state: State) -> None:
    assignment.state = state
    assignment.settled_at = assignment.settled_at or timezone.now()
    assignment.save(update_fields=["state", "settled_at"])


def _same_voter(first: Label, second: Label) -> bool:
    return (first.user_id, first.source) == (second.user_id, second.source)
