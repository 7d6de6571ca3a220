"""Creating campaigns, and changing their settings."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from labeling.campaigns.goals import parse_target
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.forms.questions import Questionnaire
from labeling.forms.validity import check_new_names
from labeling.judging.verdicts import change_labels_wanted
from labeling.kinds.views import kind_of_view, view_for
from labeling.learning.schedule import request_round
from labeling.learning.strategies import check_model, check_strategy
from labeling.models import (
    Campaign,
    Change,
    Form,
    Kind,
    LabelSource,
    User,
    Wiki,
)
from labeling.practice import WIKI_NAME as PRACTICE_WIKI
from learner.choices import models_for


def wiki_named(name: str) -> Wiki:
    Wiki(name=name).full_clean(validate_unique=False)
    return Wiki.objects.get_or_create(name=name, defaults={"is_invented": name == PRACTICE_WIKI})[0]


def defaults_for(kind: str) -> dict[str, Any]:
    defaults: dict[str, Any] = {"model": models_for(kind)[0]}
    if kind == Kind.MESSAGE:  # Templates give the first model.
        defaults["extra_sources"] = [LabelSource.AUTOMATIC.value]
    return defaults


@transaction.atomic
def create_campaign(
    *,
    wiki: str,
    name: str,
    form_name: str = DEFAULT_FORM,
    questionnaire: Questionnaire = BUILT_IN_FORMS[DEFAULT_FORM],
    allow_duplicate: bool = False,
    inherited_names: Collection[str] = (),
    **options: Any,
) -> Campaign:
    check_new_names(questionnaire, inherited_names)
    site = wiki_named(wiki)
    if not allow_duplicate and (twin := site.campaigns.existing().filter(name=name).first()):
        raise Refusal(
            _("Campaign %(id)d on %(wiki)s already has this name.") % {"id": twin.pk, "wiki": wiki}
        )
    if "kind" not in options:
        is_built_in = BUILT_IN_FORMS.get(form_name) == questionnaire
        options["view"] = view_for(form_name if is_built_in else "", options.get("view"))
        options["kind"] = kind_of_view(options["view"])
    options = defaults_for(options["kind"]) | options
    check_model(options["kind"], options["model"])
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
