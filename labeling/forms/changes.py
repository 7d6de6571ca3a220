"""Changing a campaign's form, without changing what its labels mean."""

from collections.abc import Iterator

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from labeling.campaigns.goals import parse_target
from labeling.errors import Refusal
from labeling.forms.questions import Question, Questionnaire
from labeling.forms.validity import check_new_names
from labeling.learning.schedule import request_round
from labeling.models import Assessment, Campaign, Change, Form, User
from labeling.support.locks import lock_wiki
from labeling.talk import cold_start


@transaction.atomic
def change_form(campaign: Campaign, questionnaire: Questionnaire, *, by: User | None) -> None:
    """`by` is None for the command line."""
    fresh = _lock_out_labels(campaign)
    form, before = fresh.form, fresh.form.questionnaire
    if _spelling(questionnaire) == _spelling(before):
        return
    check_new_names(questionnaire, before.names)
    reason = next(changes_of_meaning(before, questionnaire), None)
    if reason and cold_start.other_labels(fresh).exists():
        raise Refusal(reason)
    # A new meaning gets a new row, by which `settle` knows a label that was on its way.
    fresh.form = Form(
        pk=None if reason else form.pk,
        name=form.name,
        definition=msgspec.to_builtins(questionnaire),
    )
    if fresh.quality_target:
        parse_target(fresh)
    fresh.form.save()
    fresh.save(update_fields=["form"])
    campaign.form = fresh.form
    if reason:
        cold_start.withdraw(fresh)
    if [x.name for x in before.targets] != [x.name for x in questionnaire.targets]:
        Assessment.objects.filter(campaign=campaign).delete()  # The next round makes another.
    Change.log(campaign, by, Change.Action.CONFIGURED, form=", ".join(questionnaire.names))
    request_round(campaign.pk, at_once=True)


def changes_of_meaning(before: Questionnaire, after: Questionnaire) -> Iterator[str]:
    """Why labels made with one form could not be read with the other."""
    now = {question.name: question for question in after.questions}
    for old in before.questions:
        if old.name not in now:
            yield _("The campaign has labels, so “%s” cannot be removed or renamed.") % old.name
        elif _meaning(old) != _meaning(now[old.name]):
            message = _("The campaign has labels, so “%s” must keep its type, values and tie.")
            yield message % old.name
    for new in after.questions:
        if new.required and not any(x.required and x.name == new.name for x in before.questions):
            yield _("The campaign has labels, so “%s” cannot become required.") % new.name


def _spelling(questionnaire: Questionnaire) -> bytes:
    return msgspec.json.encode(questionnaire, order="deterministic")  # PostgreSQL reorders keys.


def _meaning(question: Question) -> tuple[str, str, set[str]]:
    """As `repr` spells it, because True equals 1."""
    return (
        question.type,
        repr((question.tie, question.default)),
        {repr(each.value) for each in question.options},
    )


def _lock_out_labels(campaign: Campaign) -> Campaign:
    """An import writes under its wiki's lock, and a person under that of their membership."""
    lock_wiki(campaign.wiki)
    list(campaign.memberships.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
