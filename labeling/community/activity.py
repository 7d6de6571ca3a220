"""How people have worked, and what came of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from django.db.models import QuerySet

from labeling.campaigns.summaries import summary
from labeling.models import Campaign, LabelSource, Membership, Round
from labeling.models.fields import Moment


@dataclass(frozen=True)
class Activity:
    member: Membership
    seconds: float | None  # The median, between labels.
    yes_shares: list[tuple[str, float]]  # By target's label.


@dataclass(frozen=True)
class Habit:
    seconds: float | None
    yes_shares: dict[str, float]  # By target's name.


def members_in_order(campaign: Campaign) -> QuerySet[Membership]:
    members = campaign.memberships.select_related("user")
    return members.order_by("is_excluded", "-is_flagged", "-tasks_labelled", "pk")


def activities(campaign: Campaign, members: Iterable[Membership]) -> list[Activity]:
    known, targets = summary(campaign, habits), campaign.form.questionnaire.localised().targets

    def activity(member: Membership) -> Activity:
        if not (habit := known.get(member.user_id)):
            return Activity(member, None, [])
        shares = [(target, habit.yes_shares.get(target.name, 0)) for target in targets]
        shown = [(target.label, share) for target, share in shares if share or not target.option]
        return Activity(member, habit.seconds, shown)

    return list(map(activity, members))


def habits(campaign: Campaign) -> dict[int, Habit]:
    """By user."""
    times, said = defaultdict(list), defaultdict[int, Counter[str]](Counter)
    targets = campaign.form.questionnaire.targets
    labels = campaign.labels.current().filter(source=LabelSource.PERSON, user__isnull=False)
    rows = labels.order_by("pk").values_list("user", Moment("created_at"), "answers")
    for user_id, moment, answers in rows.iterator():
        times[user_id].append(moment.timestamp())
        for target in targets:
            if target.answer_in(answers):
                said[user_id][target.name] += 1
    return {
        user_id: Habit(
            median(later - earlier for earlier, later in pairwise(own)) if own[1:] else None,
            {name: count / len(own) for name, count in said[user_id].items()},
        )
        for user_id, own in times.items()
    }


@dataclass(frozen=True)
class Contribution:
    """Training and audit labels are counted together, or a volunteer could tell them apart."""

    used: int
    rounds: int
    roc_auc_then: float | None
    roc_auc_now: float | None


def contribution(member: Membership) -> Contribution | None:
    campaign, latest = member.campaign, member.campaign.current_round
    own = campaign.labels.filter(user=member.user_id, source=LabelSource.PERSON, is_excluded=False)
    first = own.order_by("pk").values_list("pk", flat=True).first()
    if latest is None or first is None or first > latest.last_label_id:
        return None
    rounds = campaign.rounds.filter(status=Round.Status.FINISHED, last_label_id__gte=first)
    target = next((each.name for each in campaign.form.questionnaire.targets), "")
    measured = rounds.filter(figures__icontains='"audit"').order_by("number")
    then, now = (_roc_auc(each, target) for each in (measured.first(), measured.last()))
    used = own.filter(pk__lte=latest.last_label_id).values("task").distinct().count()
    return Contribution(used, rounds.count(), then, now)


def _roc_auc(measured: Round | None, target: str) -> Any:
    audit = measured and measured.figures.get(target, {}).get("audit")
    return audit["roc_auc"][0] if audit else None
