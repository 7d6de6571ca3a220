"""Creating campaigns, and summing them up."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Count, F, QuerySet, Sum
from django.utils.translation import gettext as _

from labeling.built_in_forms import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.errors import Refusal
from labeling.goals import complete, parse_target
from labeling.kinds.views import kind_of_view, view_for
from labeling.models import (
    Assignment,
    Campaign,
    Change,
    Form,
    Kind,
    LabelSource,
    Membership,
    Split,
    User,
    Wiki,
)
from labeling.practice import WIKI_NAME as PRACTICE_WIKI
from labeling.prepared import Slot, reading
from labeling.questions import Questionnaire, Target
from labeling.schedule import request_round
from labeling.strategies import check_model, check_strategy
from labeling.verdicts import change_labels_wanted
from learner.choices import models_for


def wiki_named(name: str) -> Wiki:
    Wiki(name=name).full_clean(validate_unique=False)
    return Wiki.objects.get_or_create(name=name, defaults={"is_invented": name == PRACTICE_WIKI})[0]


@transaction.atomic
def create_campaign(
    *,
    wiki: str,
    name: str,
    form_name: str = DEFAULT_FORM,
    questionnaire: Questionnaire = BUILT_IN_FORMS[DEFAULT_FORM],
    allow_duplicate: bool = False,
    **options: Any,
) -> Campaign:
    site = wiki_named(wiki)
    if not allow_duplicate and (twin := site.campaigns.filter(name=name).first()):
        raise Refusal(
            _("Campaign %(id)d on %(wiki)s already has this name.") % {"id": twin.pk, "wiki": wiki}
        )
    options["view"] = view_for(form_name, options.get("view"))
    options.setdefault("kind", kind_of_view(options["view"]))
    check_model(options["kind"], options.setdefault("model", models_for(options["kind"])[0]))
    if options["kind"] == Kind.MESSAGE:  # Templates give the first model.
        options.setdefault("extra_sources", [LabelSource.AUTOMATIC.value])
    form = Form.objects.create(name=form_name, definition=msgspec.to_builtins(questionnaire))
    campaign = Campaign(wiki=site, name=name, form=form, **options)
    campaign.full_clean()
    check_strategy(campaign.strategy)
    campaign.save()
    return campaign


@transaction.atomic
def configure(campaign: Campaign, *, by: User | None = None, **changes: Any) -> None:
    """`by` is None for the command line."""
    before = {name: getattr(campaign, name) for name in (*changes, "status", "first_labels")}
    for name, value in changes.items():
        setattr(campaign, name, value)
    check_strategy(campaign.strategy)
    if campaign.quality_target:
        parse_target(campaign)
    if campaign.status == Campaign.Status.COMPLETE and {"label_budget", "quality_target"} & {
        *changes
    }:
        campaign.status = changes["status"] = Campaign.Status.OPEN  # Until the new goal is met.
    campaign.full_clean()
    campaign.save(update_fields=list(changes))
    if changed := {name: new for name, new in changes.items() if new != before[name]}:
        Change.log(campaign, by, Change.Action.CONFIGURED, **changed)
    if campaign.first_labels != before["first_labels"]:
        change_labels_wanted(campaign, before["first_labels"])
    request_round(campaign.pk, at_once=True)


@transaction.atomic
def set_listed_words(campaign: Campaign, words: dict[str, list[str]]) -> None:
    wiki = Wiki.objects.filter(pk=campaign.wiki_id)
    wiki.update(listed_words=words, history_version=F("history_version") + 1)
    request_round(campaign.pk, at_once=True)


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
