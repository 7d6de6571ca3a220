"""Reviewers' decisions on disputed and doubted labels, and the gold tasks made from them."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, TextField, Value
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import NullIf
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.judging.verdicts import settle
from labeling.learning.schedule import request_round
from labeling.models import Assignment, Campaign, Change, Label, LabelSource, Membership, Task
from labeling.models.tasks import TaskQuerySet

PRACTICE_LENGTH = 5
DECIDED = Q(verdict_source=LabelSource.REVIEW)


def reviewable(campaign: Campaign) -> TaskQuerySet:
    """Tasks that no reviewer will be asked to label, so that seeing the votes sways nobody."""
    return _judged(campaign).filter(_wants_no_label(campaign) | Q(is_disputed=True))


def finished(campaign: Campaign) -> TaskQuerySet:
    """Tasks that want no more labels, so that seeing the verdict sways nobody."""
    return _judged(campaign).filter(_wants_no_label(campaign))


def _judged(campaign: Campaign) -> TaskQuerySet:
    return campaign.tasks.judged().filter(state=Task.State.READY)


def _wants_no_label(campaign: Campaign) -> Q:
    is_out = Q(pk__in=campaign.assignments.leased().values("task"))
    return DECIDED | Q(~is_out, vacancies__lte=0)


def waiting(campaign: Campaign) -> TaskQuerySet:
    """The model's doubt is answered once a second person has agreed with the first."""
    of_concern = reviewable(campaign).filter(Q(is_disputed=True) | Q(is_doubted=True))
    unanswered = Q(is_disputed=True) | Q(vote_count=1) | Q(_has_lone_answer(campaign))
    return of_concern.filter(unanswered).exclude(DECIDED).order_by("-is_disputed", "pk")


def _has_lone_answer(campaign: Campaign) -> Exists:
    """Whether all of a task's voters but one were unsure about some question."""
    votes = Label.objects.current().filter(task=OuterRef("pk"), source=LabelSource.PERSON)
    questions = [each for each in campaign.form.questionnaire.questions if each.is_judgment]
    counts = {f"sure_{n}": Count(_sure_answer(x.name)) for n, x in enumerate(questions)}
    is_lone = Q(**dict.fromkeys(counts, 1), _connector=Q.OR)
    return Exists(votes.filter(is_excluded=False).values("task").annotate(**counts).filter(is_lone))


def _sure_answer(question: str) -> NullIf:
    """SQLite spells JSON's null out."""
    return NullIf(KeyTextTransform(question, "answers"), Value("null"), output_field=TextField())


def not_held(member: Membership, tasks: TaskQuerySet) -> TaskQuerySet:
    """Without those that the reviewer is about to label."""
    held = member.campaign.assignments.leased().filter(user=member.user_id)
    return tasks.exclude(pk__in=held.values("task"))


def held_items(member: Membership) -> list[int]:
    """Those that this person is about to label, in any campaign, and the edits that they hold."""
    held = Assignment.objects.leased().filter(user=member.user_id)
    pairs = held.values_list("task__item", "task__item__parts__edit")
    return list({pk for pair in pairs for pk in pair if pk})


def practice_tasks(campaign: Campaign) -> TaskQuerySet:
    chosen = campaign.tasks.gold(Task.Gold.PRACTICE)
    return chosen.order_by("pk")[:PRACTICE_LENGTH]


def explanation_of(task: Task) -> str:
    explanations = task.remarks.filter(explains_decision=True).order_by("pk")
    return explanations.values_list("text", flat=True).last() or ""


@transaction.atomic
def decide_task(
    member: Membership,
    task: Task,
    answers: Mapping[str, object],
    *,
    explanation: str = "",
    gold: str = "",
) -> None:
    """It replaces any earlier decision, and stands whatever the votes say."""
    campaign = member.campaign
    questionnaire = campaign.form.questionnaire
    complete = questionnaire.complete(answers)
    if member.is_excluded:
        raise Refusal(_("Your labels are excluded from this campaign."))
    if gold and all(target.answer_in(complete) is None for target in questionnaire.targets):
        raise Refusal(_("A gold task needs a yes or a no."))
    if gold == Task.Gold.PRACTICE and not (explanation or explanation_of(task)):
        raise Refusal(_("A practice task needs an explanation."))
    task = Task.objects.select_for_update(no_key=True).get(pk=task.pk)
    own = task.labels.current().filter(source=LabelSource.REVIEW, user=member.user_id)
    own.update(superseded_at=timezone.now())
    task.labels.create(
        campaign=campaign, user=member.user, source=LabelSource.REVIEW, answers=complete
    )
    if explanation:
        task.remarks.create(user=member.user, text=explanation, explains_decision=True)
    settle(campaign, task, list(task.labels.current()))
    Task.objects.filter(pk=task.pk).update(gold=gold)
    Change.log(campaign, member.user, Change.Action.DECIDED, task=task.pk)
    request_round(campaign.pk)
