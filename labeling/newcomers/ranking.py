"""The order in which mentors see newcomers: that of the desirability ratio."""

from django.db.models import Q, QuerySet

from labeling.campaigns.summaries import summary
from labeling.judging import reviews
from labeling.models import Campaign, Membership, Message, Newcomer, Prediction, Task
from labeling.models.predictions import GOOD_FAITH
from labeling.talk import tones

PERSON, REVERTS = "task__item__newcomer__person", "task__item__newcomer__reverted_count"


def ranking(member: Membership, *, needs_help: bool = False) -> list[int]:
    """The ids of their tasks."""
    hidden = hidden_from(member)
    if needs_help:
        hidden |= _warned_only_in_hand(member)
    ranked = summary(member.campaign, in_need if needs_help else in_order)
    return [pk for pk in ranked if pk not in hidden] if hidden else ranked


def in_order(campaign: Campaign) -> list[int]:
    return list(_best_first(campaign).values_list("pk", flat=True))


def in_need(campaign: Campaign) -> list[int]:
    """Probably in good faith, but reverted or warned. People's word comes before the model's."""
    verdicts = reviews.finished(campaign).values_list("pk", "verdict").iterator()
    answers = ((pk, (verdict or {}).get(GOOD_FAITH)) for pk, verdict in verdicts)
    judged = {pk: is_good for pk, is_good in answers if is_good is not None}
    warned = tones.warned(campaign.wiki)
    rows = _best_first(campaign).values_list("pk", "log_odds", PERSON, REVERTS)
    return [
        pk
        for pk, log_odds, person, reverts in rows.iterator()
        if (reverts or person in warned) and judged.get(pk, log_odds >= 0)
    ]


def hidden_from(member: Membership) -> set[int]:
    """The tasks that were erased, and those of people whom this person is about to label."""
    tasks = member.campaign.tasks.values_list("pk", flat=True)
    # Another campaign has its own item for the same person.
    held = Newcomer.objects.filter(pk__in=reviews.held_items(member))
    accounts = list(held.values_list("account", flat=True))
    return {
        *tasks.filter(Q(state=Task.State.WITHDRAWN) | Q(state=Task.State.WAITING)),
        *tasks.filter(item__newcomer__account__in=accounts),
    }


def _warned_only_in_hand(member: Membership) -> set[int]:
    """Listing them would give away the tone of a message that this person is about to label."""
    held = Message.objects.filter(pk__in=reviews.held_items(member))
    if not (people := set(held.values_list("receiver", flat=True)) - {""}):
        return set()
    for person, met in tones.tones_met(member, people).items():
        if any(each.tone == "warning" for each in met):
            people.remove(person)
    theirs = member.campaign.predictions.filter(**{f"{PERSON}__in": people})
    return {pk for pk, reverts in theirs.values_list("pk", REVERTS) if not reverts}


def _best_first(campaign: Campaign) -> QuerySet[Prediction]:
    return campaign.predictions.order_by("-log_odds", "task_id")
