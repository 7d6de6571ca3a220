"""How people have worked, and what came of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from labeling.models import Campaign, LabelSource, Membership, Round
from labeling.questions import Answer


@dataclass(frozen=True)
class Activity:
    member: Membership
    seconds: float | None  # The median, between labels.
    yes_shares: list[tuple[str, float]]  # By question's label.


def activities(campaign: Campaign) -> list[Activity]:
    times = defaultdict(list)
    said: Counter[tuple[int | None, str, Answer]] = Counter()
    labels = campaign.labels.current().filter(source=LabelSource.PERSON).order_by("pk")
    for user_id, moment, answers in labels.values_list("user", "created_at", "answers").iterator():
        times[user_id].append(moment.timestamp())
        said.update((user_id, name, answer) for name, answer in answers.items())
    members = campaign.memberships.select_related("user")
    found = []
    for member in members.order_by("is_excluded", "-is_flagged", "-tasks_labelled", "pk"):
        own = times[member.user_id]
        gaps = [later - earlier for earlier, later in pairwise(own)]
        shares = [
            (question.label, said[member.user_id, question.name, True] / len(own))
            for question in (campaign.form.questionnaire.questions if own else ())
        ]
        found.append(Activity(member, median(gaps) if gaps else None, shares))
    return found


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
    question = campaign.form.questionnaire.names[0]
    measured = rounds.filter(figures__icontains='"audit"').order_by("number")
    then, now = (_roc_auc(each, question) for each in (measured.first(), measured.last()))
    used = own.filter(pk__lte=latest.last_label_id).values("task").distinct().count()
    return Contribution(used, rounds.count(), then, now)


def _roc_auc(measured: Round | None, question: str) -> Any:
    audit = measured and measured.figures[question].get("audit")
    return audit["roc_auc"][0] if audit else None
