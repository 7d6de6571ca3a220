"""Storing newcomers from any source, and adding to those that a campaign already has."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Target
from labeling.judging import audit
from labeling.models import Campaign, Item, ItemText, Kind, Newcomer, Task
from labeling.models.newcomers import FROM_FILE, person_key
from labeling.newcomers import upkeep
from labeling.sources.newcomers import FIRST_EDITS
from labeling.store import items, parts
from labeling.store.items import Stored
from labeling.support.batching import batches
from labeling.support.database import insert_rows, update_rows
from labeling.support.locks import lock_wiki, turn_to_write


@dataclass(frozen=True)
class Arrival:
    """What a source says of one newcomer."""

    label: str  # Tells it from the campaign's other newcomers.
    person: str  # The same for one account in every row, source and campaign.
    user_id: int | None
    rev_ids: list[int]
    scores: list[float] | None = None
    name: str = ""
    is_first: bool = False  # Then only the earliest of all known edits are kept.

    @property
    def account(self) -> int:
        return int(person_key(self.person)[:15], 16)

    def key_in(self, campaign: Campaign) -> str:
        return f"{campaign.pk}:{self.label}"


def newcomers_of(campaign: Campaign) -> QuerySet[Newcomer]:
    return Newcomer.objects.filter(item__tasks__campaign=campaign, item__erased_at=None)


def is_scored_by_files(campaign: Campaign) -> bool | None:
    """None while it has no newcomers."""
    newcomers = newcomers_of(campaign) if campaign.pk else Newcomer.objects.none()
    return next((each.is_scored_by_file for each in newcomers.only("scored_by")[:1]), None)


def refuse_other_scale(campaign: Campaign, *, from_file: bool) -> None:
    if is_scored_by_files(campaign) not in {None, from_file}:
        raise Refusal(
            _("Scores from a file and from a model differ in scale. Use a campaign for each.")
        )


def check_scorer(campaign: Campaign, scorer: Campaign) -> None:
    if (campaign.kind, scorer.kind, scorer.wiki_id) != (Kind.NEWCOMER, Kind.EDIT, campaign.wiki_id):
        raise Refusal(_("Only newcomers have a scorer: an edit campaign on the same wiki."))
    if not damage_targets(scorer):
        raise Refusal(_("Campaign %d does not ask about damage or good faith.") % scorer.pk)
    refuse_other_scale(campaign, from_file=False)


def damage_targets(campaign: Campaign) -> list[Target]:
    """An edit campaign's questions that tell of damage, the most direct first."""
    targets = [
        each
        for each in campaign.form.questionnaire.targets
        if each.name in {"damaging", "goodfaith"} or each.revert_suggests is not None
    ]
    return sorted(targets, key=lambda each: (each.name != "damaging", not means_damage(each)))


def means_damage(target: Target) -> bool:
    return target.name == "damaging" if target.revert_suggests is None else target.revert_suggests


def reserve(campaign: Campaign, arrivals: Sequence[Arrival]) -> dict[str, Stored]:
    """By key, and ready if they need no wiki. The caller holds the wiki's lock."""
    people = {each.key_in(campaign): each.person for each in arrivals}
    found = items.reserve(campaign.wiki, people, Kind.NEWCOMER, people)
    new = [item.pk for item in found.values() if item.is_new]
    insert_rows(Newcomer, ["item_id"], ((pk,) for pk in new))
    insert_rows(ItemText, ["item_id", "body"], ((pk, b"") for pk in new))
    kept = Newcomer.objects.filter(pk__among=[x.pk for x in found.values() if not x.is_erased])
    records, names = {each.pk: each for each in kept}, []
    for arrival in arrivals:
        if record := records.get(found[arrival.key_in(campaign)].pk):
            _refine(record, arrival)
            if arrival.name and not record.has_lost_edits:
                names.append((arrival.name, record.pk))
    upkeep.save(records.values())
    update_rows(ItemText, ["author"], names)
    parts.set_parts(campaign.wiki, {pk: each.rev_ids for pk, each in records.items()})

    lacking = parts.unfetched(Item.objects.filter(pk__among=list(records)))
    waiting = kept.filter(item__in=lacking.values("whole"), item__features=None)
    waiting = waiting.exclude(scored_by=FROM_FILE)
    for batch in batches(records.keys() - set(waiting.values_list("pk", flat=True)), parts.BATCH):
        parts.measure_wholes(Item.objects.filter(pk__in=batch))
    measured = Item.objects.filter(pk__among=list(records)).exclude(features=None)
    Task.objects.filter(item__in=measured).update(state=Task.State.READY)
    blank = set(kept.filter(scored_by=FROM_FILE, shown_count=0).values_list("pk", flat=True))
    found = parts.with_readiness(found)
    return {key: item._replace(is_blank=item.pk in blank) for key, item in found.items()}


def _refine(record: Newcomer, arrival: Arrival) -> None:
    record.user_id, record.account = arrival.user_id, arrival.account
    rev_ids = list(dict.fromkeys([*record.rev_ids, *arrival.rev_ids]))
    if set(record.rev_ids) <= set(arrival.rev_ids):
        rev_ids = arrival.rev_ids
    if arrival.is_first:  # Ids follow time, but for edits that were imported.
        rev_ids = (rev_ids if rev_ids == arrival.rev_ids else sorted(rev_ids))[:FIRST_EDITS]
    if arrival.scores is None:
        if rev_ids != record.rev_ids or record.is_scored_by_file:
            record.rev_ids, record.scores, record.scored_by = rev_ids, None, ""
        return
    if not record.is_scored_by_file:  # Its pool was emptied, and started over from a file.
        record.rev_ids, record.scores, record.start = [], None, None
    known = upkeep.scores_by_edit(record)
    if known and len(arrival.rev_ids) == len(arrival.scores):
        known.update(zip(arrival.rev_ids, arrival.scores, strict=True))
        record.rev_ids, record.scores = rev_ids, [known[rev_id] for rev_id in rev_ids]
    elif len(arrival.scores) >= len(record.scores or []):
        record.rev_ids, record.scores = arrival.rev_ids or record.rev_ids, arrival.scores
    record.scored_by = FROM_FILE


def catch_up(campaign: Campaign) -> None:
    """With edits whose text has come since, perhaps for another campaign."""
    with_text = Count("item__parts", filter=Q(item__parts__edit__text__isnull=False))
    measured = newcomers_of(campaign).exclude(item__features=None)
    behind = measured.values("pk").alias(now=with_text).exclude(now=F("shown_count"))
    for batch in batches(list(behind.values_list("pk", flat=True)), parts.BATCH):
        with turn_to_write(campaign.wiki):
            parts.measure_wholes(Item.objects.filter(pk__in=batch))
    _offer_only_what_can_be_shown(campaign)


@transaction.atomic
def _offer_only_what_can_be_shown(campaign: Campaign) -> None:
    lock_wiki(campaign.wiki)
    tasks, is_blank = (
        campaign.tasks.filter(state=Task.State.READY),
        Q(item__newcomer__shown_count=0),
    )
    tasks.filter(is_blank, vacancies__gt=0).update(vacancies=0)
    untouched = tasks.filter(vacancies__lte=0, vote_count=0, drawn_at=None)
    # Until now they had no chance in the audit draw.
    unplaced = {"draw_weight": None, "draw_probability": None}
    if untouched.exclude(is_blank).update(vacancies=campaign.first_labels, **unplaced):
        audit.place_new_tasks(campaign)
