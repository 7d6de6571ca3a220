"""Newcomers' stored scores, kept in step with their campaign's scorer."""

import msgspec
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.kinds import newcomer
from labeling.models import Campaign, Item, Newcomer, Part
from labeling.newcomers import roster, upkeep
from labeling.newcomers.scorers import Scorer, scorer_for
from labeling.store import parts
from labeling.support.batching import batches
from labeling.support.locks import turn_to_write
from learner.newcomers.betas import Betas

BATCH = 500


def refresh(campaign: Campaign) -> None:
    """Scores the newcomers who have new edits, and all of them if the scorer has changed."""
    roster.catch_up(campaign)
    if roster.is_scored_by_files(campaign) is not False:
        return
    if not (scorer := scorer_for(campaign)):
        return
    shown = roster.newcomers_of(campaign).filter(shown_count__gt=0)
    stale = dict(
        shown.exclude(scored_by=scorer.stamp).values_list("pk", "item__in_audit_partition")
    )
    if not stale:
        return
    current = shown.filter(scored_by=scorer.stamp).first()
    start = current.start if current else msgspec.to_builtins(scorer.start)
    for batch in batches((pk for pk, is_audited in stale.items() if not is_audited), BATCH):
        _rescore(batch, scorer, start)
    for batch in batches((pk for pk, is_audited in stale.items() if is_audited), BATCH):
        _rescore(batch, scorer.for_audit, start)


def as_in_pool(campaign: Campaign, rev_ids: list[int]) -> tuple[dict[int, float], Betas | None]:
    """Any edits' scores, on the scale that the campaign's model knows, and its starting betas."""
    if not (campaign.pk and (scorer := scorer_for(campaign))):
        raise Refusal(_("These rows need scores: the wiki has no model of edits."))
    scored = roster.newcomers_of(campaign).exclude(scored_by="").first()
    if scored and not scorer.is_source_of(scored.scored_by):
        raise Refusal(_("The scorer has changed. First run: winnow train %d") % campaign.pk)
    return scorer.score(rev_ids), newcomer.start_of(scored) if scored else None


def _rescore(item_ids: list[int], scorer: Scorer, start: object) -> None:
    shown = Part.objects.filter(whole__in=item_ids, edit__text__isnull=False)
    scores = scorer.score(shown.values_list("edit__edit__rev_id", flat=True))
    for batch in batches(item_ids, parts.BATCH):
        with turn_to_write(scorer.wiki):
            records = list(Newcomer.objects.filter(pk__in=batch))
            for each in records:
                each.scores = [scores[rev_id] for rev_id in each.rev_ids if rev_id in scores]
                each.scored_by, each.start = scorer.stamp, start
            upkeep.save(records)
            parts.measure_wholes(Item.objects.filter(pk__in=batch, erased_at=None))
