"""Summing a campaign up."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime

from django.db.models import Count, Max, Min, QuerySet, Sum
from django.db.models.functions import TruncDate

from labeling.campaigns.goals import complete
from labeling.campaigns.summaries import summary
from labeling.forms.questions import Questionnaire, Target
from labeling.models import Assignment, Campaign, LabelSource, Membership, Split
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
    """With the questions in the reader's language."""
    results = summary(campaign, count_verdicts)
    labels = {each.name: each.label for each in _tallied(campaign.form.questionnaire.localised())}
    asked = (tally for tally in results.tallies if tally.question in labels)
    return replace(results, tallies=[replace(x, question=labels[x.question]) for x in asked])


def count_verdicts(campaign: Campaign) -> Results:
    targets = _tallied(campaign.form.questionnaire)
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
            Tally(target.name, *(answers[target.name, value] for value in (True, False, None)))
            for target in targets
        ],
    )


def _tallied(form: Questionnaire) -> list[Target]:
    boxes = [Target(each.name, each) for each in form.questions if each.type == "checkbox"]
    return [*form.targets, *boxes]


@dataclass(frozen=True)
class Sources:
    labels: list[tuple[str, int]]  # By source.
    people: int
    first: datetime | None
    last: datetime | None


def count_sources(campaign: Campaign) -> Sources:
    labels = campaign.labels.current().filter(is_excluded=False)
    return Sources(
        list(labels.values_list("source").annotate(Count("pk")).order_by("source")),
        **labels.aggregate(
            people=Count("user", distinct=True), first=Min("created_at"), last=Max("created_at")
        ),
    )


def count_days(campaign: Campaign) -> list[tuple[date, int]]:
    """Volunteers' labels on each day that has any."""
    labels = campaign.labels.current().filter(source=LabelSource.PERSON)
    return sorted(labels.values_list(TruncDate("created_at")).annotate(Count("pk")))
