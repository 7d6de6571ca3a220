"""How people have worked, and what came of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from labeling.models import Campaign, LabelSource, Membership, Round


@dataclass(frozen=True)
class Activity:
    member: Membership
    seconds: float | None  # The median, between labels.
    yes_shares: list[tuple[str, float]]  # By target's label.


def activities(campaign: Campaign) -> list[Activity]:
    times = defaultdict(list)
    said: Counter[tuple[int | None, str]] = Counter()
    targets = campaign.form.questionnaire.localised().targets
    labels = campaign.labels.current().filter(source=LabelSource.PERSON).order_by("pk")
    for user_id, moment, answers in labels.values_list("user", "created_at", "answers").iterator():
        times[user_id].append(moment.timestamp())
        said.update((user_id, target.name) for target in targets if target.answer_in(answers))
    members = campaign.memberships.select_related("user")
    found = []
    for member in members.order_by("is_excluded", "-is_flagged", "-tasks_labelled", "pk"):
        own = times[member.user_id]
        gaps = [later - earlier for earlier, later in pairwise(own)]
        counts = [(target, said[member.user_id, target.name]) for target in targets if own]
        shares = [(x.label, count / len(own)) for x, count in counts if count or not x.option]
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
    target = next((each.name for each in campaign.form.questionnaire.targets), "")
    measured = rounds.filter(figures__icontains='"audit"').order_by("number")
    then, now = (_roc_auc(each, target) for each in (measured.first(), measured.last()))
    used = own.filter(pk__lte=latest.last_label_id).values("task").distinct().count()
    return Contribution(used, rounds.count(), then, now)


def _roc_auc(measured: Round | None, target: str) -> Any:
    audit = measured and measured.figures.get(target, {}).get("audit")
    return audit["roc_auc"][0] if audit else None
