"""The tones of the messages that people got, from all of a wiki's message campaigns."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, Exists, F, OuterRef, QuerySet, When
from django.utils.translation import gettext_lazy as _

from labeling.forms.questions import Target
from labeling.judging.reviews import held_items
from labeling.models import Campaign, Kind, Membership, Message, Prediction, Task, Wiki
from labeling.models.campaigns import CLEARING
from labeling.models.predictions import TONES, Basis

LIKELY = 0.5
TONE_NAMES = {
    "praise": _("Praise or thanks"),
    "teaching": _("Teaching"),
    "criticism": _("Criticism"),
    "warning": _("Warning"),
}


class Tone(NamedTuple):
    tone: str
    basis: Basis  # The best that any of the messages has.
    messages: int = 1

    @property
    def name(self) -> str:
        return str(TONE_NAMES[self.tone])


def tone_targets(campaign: Campaign) -> dict[str, Target]:
    targets = {target.name: target for target in campaign.form.questionnaire.targets}
    return {tone: target for tone in TONES if (target := targets.get(f"tone.{tone}"))}


def unlearned_tones(campaign: Campaign) -> list[str]:
    """Those with no model, which takes labels both with the tone and without."""
    figures = campaign.current_round.figures if campaign.current_round else {}
    counts = {tone: figures.get(target.name, {}) for tone, target in tone_targets(campaign).items()}
    return [tone for tone, each in counts.items() if not (each.get("yes") and each.get("no"))]


def shown_to(member: Membership, predictions: QuerySet[Prediction]) -> QuerySet[Prediction]:
    """Without what was erased, and what this person is about to label."""
    ready = predictions.filter(task__state=Task.State.READY)
    return ready.exclude(task__item__in=held_items(member))


def messages_to(member: Membership, people: Collection[str]) -> list[Prediction]:
    """Oldest first, with `receiver` and `sent_at`, and each on the best basis of any campaign."""
    # In two steps, or SQLite would read every message of the campaigns.
    received = Message.objects.filter(receiver__in=set(people) - {""})
    task_ids = list(received.values_list("item__tasks", flat=True))
    found = Prediction.objects.filter(pk__among=task_ids, task__item__wiki=member.campaign.wiki_id)
    found = found.exclude(campaign__status__in=CLEARING)
    found = shown_to(member, found).annotate(receiver=F("task__item__message__receiver"))
    found = found.select_related("task").annotate(sent_at=F("task__item__message__timestamp"))
    best: dict[int, Prediction] = {}
    for message in found.order_by(F("sent_at").asc(nulls_last=True), "pk"):
        rival = best.get(message.task.item_id, message)
        best[message.task.item_id] = min(rival, message, key=lambda each: _rank(each.basis))
    return list(best.values())


def warned(wiki: Wiki) -> set[str]:
    """The receivers of warnings, but for those that a better basis overrules."""
    campaigns = list(wiki.campaigns.usable().filter(kind=Kind.MESSAGE).values_list("pk", flat=True))
    ranks = Case(*(When(basis=basis, then=_rank(basis)) for basis in Basis.values))
    messages = Prediction.objects.filter(campaign__in=campaigns, task__state=Task.State.READY)
    messages = messages.annotate(rank=ranks)
    warnings = messages.filter(warning__gte=LIKELY)
    if len(campaigns) > 1:
        better = messages.filter(task__item=OuterRef("task__item"), rank__lt=OuterRef("rank"))
        warnings = warnings.filter(~Exists(better.filter(warning__lt=LIKELY)))
    return set(warnings.values_list("task__item__message__receiver", flat=True)) - {"", None}


def tones_of(message: Prediction) -> list[Tone]:
    return [Tone(tone, Basis(message.basis)) for tone in TONES if getattr(message, tone) >= LIKELY]


def tones_met(member: Membership, people: Collection[str]) -> dict[str, list[Tone]]:
    bases: dict[str, dict[str, Counter[Basis]]] = defaultdict(lambda: defaultdict(Counter))
    for message in messages_to(member, people):
        for each in tones_of(message):
            bases[vars(message)["receiver"]][each.tone][each.basis] += 1
    return {
        person: [Tone(t, min(met[t], key=_rank), met[t].total()) for t in TONES if t in met]
        for person, met in bases.items()
    }


def _rank(basis: str) -> int:
    return Basis.values.index(basis)
