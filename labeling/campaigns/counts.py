"""Summing a campaign up."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum

from labeling.campaigns.goals import complete
from labeling.forms.questions import Target
from labeling.models import (
    Assignment,
    Campaign,
    Membership,
    Split,
)
from labeling.support.prepared import Slot, reading


def count_labels(campaign: Campaign) -> int:
    """Everyone's labels, without reading any."""
    return sum(_labels_of_members(campaign.pk))


@reading
def _labels_of_members(campaign: Slot) -> QuerySet[Membership, int]:
    members = Membership.objects.filter(campaign=campaign).values("campaign")
    return members.annotate(total=Sum("tasks_labelled")).values_list("total", flat=True)


def complete_if_spent(campaign: Campaign) -> None:
    if campaign.label_budget and count_labels(campaign) >= campaign.label_budget:
        complete(campaign)


def count_pool(campaign: Campaign) -> int:
    return int(campaign.imports.aggregate(total=Sum("added", default=0))["total"])


@dataclass(frozen=True)
class Tally:
    question: str
    yes: int
    no: int
    unsure: int


@dataclass(frozen=True)
class Results:
    labelled: int
    audited: int
    skipped: int
    tallies: list[Tally]


def count_results(campaign: Campaign) -> Results:
    form = campaign.form.questionnaire.localised()
    boxes = [Target(each.name, each) for each in form.questions if each.type == "checkbox"]
    targets = [*form.targets, *boxes]
    splits: Counter[str] = Counter()
    answers: Counter[tuple[str, bool | None]] = Counter()
    groups = campaign.tasks.judged().values_list("split", "verdict").annotate(Count("pk"))
    for split, verdict, count in groups.iterator():
        splits[split] += count
        answers.update({(target.name, target.answer_in(verdict)): count for target in targets})
    return Results(
        labelled=splits.total(),
        audited=splits[Split.AUDIT],
        skipped=campaign.assignments.filter(state=Assignment.State.SKIPPED).count(),
        tallies=[
            Tally(target.label, *(answers[target.name, value] for value in (True, False, None)))
            for target in targets
        ],
    )
