"""Wiki Labels' labels become their authors' own, as if they had been made here."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, F
from django.utils import timezone

from labeling.community.identities import expect_wiki_users
from labeling.forms.questions import Answers
from labeling.imports import seeds
from labeling.judging.verdicts import outcome, trust_in
from labeling.models import Assignment, Campaign, Import, Label, LabelSource, Membership, Task
from labeling.models.tasks import PEOPLE
from labeling.support.database import insert_rows, update_rows
from labeling.wikilabels.documents import OldLabel, OldTask
from labeling.wikilabels.forms import ReadForm

STRATEGY = "imported"

Voter = tuple[int, int | None, str]  # Task, user and source, with which a `Vote` begins.


class Vote(NamedTuple):
    """A label's row, in the names of its fields."""

    task_id: int
    user_id: int
    source: str
    created_at: datetime
    original_task: int
    original_data: Any
    answers: Answers
    is_excluded: bool


def add_votes(
    report: Import, batch: Sequence[OldTask], task_ids: Mapping[int, int], form: ReadForm
) -> list[Vote]:
    """Returns those that are new. `task_ids` leads from Wiki Labels' ids to Winnow's."""
    campaign = report.campaign
    new = _unseen(batch, task_ids)
    users = expect_wiki_users({label.user_id for _number, label in new})
    excluded = set(campaign.memberships.filter(is_excluded=True).values_list("user", flat=True))
    votes = [
        Vote(
            task_ids[number],
            users[label.user_id],
            (LabelSource.AUTOMATIC if label.is_automatic else LabelSource.PERSON).value,
            label.created_at,
            number,
            label.data,
            _answers(label, form),
            users[label.user_id] in excluded,
        )
        for number, label in sorted(new, key=lambda found: found[1].created_at)
    ]
    by_people = [vote for vote in _store(campaign, votes) if vote.source == LabelSource.PERSON]
    _credit(campaign, by_people)
    _settle(report, {vote.task_id for vote in votes}, {vote.task_id for vote in by_people})
    return votes


def _answers(label: OldLabel, form: ReadForm) -> Answers:
    if label.answers is not None:  # Repaired already.
        return ReadForm(form.questionnaire).translate(label.answers)
    return form.translate(label.data if isinstance(label.data, dict) else {})


def _unseen(batch: Sequence[OldTask], task_ids: Mapping[int, int]) -> list[tuple[int, OldLabel]]:
    """Someone who has left has no central id here, so their labels are known by their time."""
    stored = Label.objects.filter(task__among=list(task_ids.values())).exclude(original_task=None)
    rows = stored.order_by("created_at").values_list(
        "original_task", "user__central_id", "created_at"
    )
    latest, nameless = {}, set()
    for number, central_id, moment in rows:
        if central_id is None:
            nameless.add((number, moment))
        else:
            latest[number, central_id] = moment

    def is_new(number: int, label: OldLabel) -> bool:
        if known := latest.get((number, label.user_id)):
            return label.created_at > known
        return (number, label.created_at) not in nameless

    return [(task.id, label) for task in batch for label in task.labels if is_new(task.id, label)]


def _store(campaign: Campaign, votes: Sequence[Vote]) -> list[Vote]:
    """A person's latest vote on a task stands. Returns those that are their first on it."""
    now = timezone.now()
    latest: dict[Voter, Vote] = {vote[:3]: vote for vote in votes}
    firsts, replaced = dict(latest), []
    for label in Label.objects.current().filter(task__among=[vote.task_id for vote in votes]):
        if vote := firsts.pop(voter := (label.task_id, label.user_id, label.source), None):
            if label.original_task is not None and label.created_at < vote.created_at:
                replaced.append(label.pk)
            else:
                del latest[voter]  # An answer given here always stands.
    Label.objects.filter(pk__among=replaced).update(superseded_at=now)
    rows = [(*vote, None if latest.get(vote[:3]) is vote else now) for vote in votes]
    insert_rows(Label, [*Vote._fields, "superseded_at"], rows, campaign_id=campaign.pk)
    return list(firsts.values())


def _credit(campaign: Campaign, votes: Sequence[Vote]) -> None:
    """The assignment keeps the task from being dealt to them, and lets them correct the label."""
    counts = Counter(vote.user_id for vote in votes)
    members = (Membership(campaign=campaign, user_id=user_id) for user_id in counts)
    Membership.objects.bulk_create(members, ignore_conflicts=True)
    for user_id, count in counts.items():
        campaign.memberships.filter(user=user_id).update(tasks_labelled=F("tasks_labelled") + count)

    moments = {(vote.task_id, vote.user_id): vote.created_at for vote in votes}
    served = Assignment.objects.filter(task__among=[vote.task_id for vote in votes])
    ended = [
        (Assignment.State.LABELLED.value, moments.pop((task_id, user_id)), pk)
        for pk, task_id, user_id in served.values_list("pk", "task", "user")
        if (task_id, user_id) in moments
    ]
    update_rows(Assignment, ["state", "settled_at"], ended)
    insert_rows(
        Assignment,
        ["task_id", "user_id", "leased_at", "expires_at", "settled_at"],
        [(*pair, moment, moment, moment) for pair, moment in moments.items()],
        campaign_id=campaign.pk,
        state=Assignment.State.LABELLED,
        strategy=STRATEGY,
    )


def _settle(report: Import, task_ids: Collection[int], seeded: Collection[int]) -> None:
    campaign, trust = report.campaign, trust_in(report.campaign)
    tasks = Task.objects.filter(pk__among=list(task_ids)).defer("data")
    locked = list(tasks.select_for_update(no_key=True))
    labels = defaultdict(list)
    current = Label.objects.current().filter(task__among=list(task_ids))
    for label in current.only("task", "user", "source", "answers", "is_excluded"):
        labels[label.task_id].append(label)
    leases = dict(campaign.assignments.leased().values_list("task").annotate(Count("pk")))
    for task in locked:
        own = labels[task.pk]
        # In Wiki Labels too, a machine's label keeps a task from volunteers.
        is_unwanted = task.drawn_at is None and all(label.source not in PEOPLE for label in own)
        if task.pk in seeded:
            seeds.plant(report, task)
        elif is_unwanted:
            seeds.set_aside(task)
        vars(task).update(outcome(campaign, task, own, leases.get(task.pk, 0), trust))
        if is_unwanted:
            task.vacancies = 0
    names = [*seeds.CHANGED, "is_disputed"]
    update_rows(Task, names, [(*(getattr(task, n) for n in names), task.pk) for task in locked])
