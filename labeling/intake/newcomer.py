"""Newcomers, from rows."""

from collections import Counter
from collections.abc import Sequence

from labeling.intake import wholes
from labeling.intake.newcomer_rows import ListedNewcomer, newcomer_in
from labeling.kinds import newcomer
from labeling.models import Campaign, Edit, Item, Task
from labeling.newcomers import roster
from labeling.sources.entries import Exclusion
from labeling.sources.files import Row
from labeling.store import history, parts, wikis
from labeling.store.fetching import fetch_listed
from labeling.store.items import Stored
from labeling.support.batching import batches
from labeling.support.progress import Progress, Stage
from learner.features.packing import Features
from learner.newcomers.facts import FirstEdits


def read(row: Row, campaign: Campaign) -> ListedNewcomer:
    listed = newcomer_in(row, campaign)
    _check_scale(listed, campaign)
    return listed


def _check_scale(listed: ListedNewcomer, campaign: Campaign) -> None:
    """Either all rows bring scores or none does, as the pool or else the first row settles.

    The campaign's instance remembers which, to spare a query a row.
    """
    has_scores, remembered = listed.arrival.scores is not None, vars(campaign)
    if "_rows_need_scores" not in remembered:
        settled = roster.is_scored_by_files(campaign)
        remembered["_rows_need_scores"] = has_scores if settled is None else settled
    if has_scores != remembered["_rows_need_scores"]:
        problem = (
            "this row has scores, but a model scores the other newcomers"
            if has_scores
            else "this row has no scores, but the other newcomers have theirs from a file"
        )
        raise listed.row.refusal(f"{problem}, and the two scales must not be mixed")


def store(campaign: Campaign, batch: Sequence[ListedNewcomer]) -> None:
    """Rows bring no text. But exports must not bring back the scores of erased edits."""
    rev_ids = (rev_id for each in batch for rev_id in each.arrival.rev_ids)
    erased = wholes.erased_among(campaign.wiki, rev_ids)
    for each in batch:
        if erased.intersection(each.arrival.rev_ids):
            each.extra.pop(each.row.find("scores") or "scores", None)


def reserve(campaign: Campaign, batch: Sequence[ListedNewcomer]) -> dict[str, Stored]:
    if batch:
        roster.refuse_other_scale(campaign, from_file=batch[0].arrival.scores is not None)
    return roster.reserve(campaign, [each.arrival for each in batch])


def fetch_waiting(campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
    """Also the edits of newcomers who did not wait for them."""
    ready = Item.objects.filter(tasks__campaign=campaign, tasks__state=Task.State.READY)
    if lacking := sorted(set(parts.unfetched(ready).values_list("edit", flat=True))):
        wiki = campaign.wiki
        with wikis.connect(wiki) as client, progress(Stage.FETCHING, len(lacking)) as advance:
            for batch in batches(lacking):
                entries = map(history.entry_of, Edit.objects.filter(pk__in=batch))
                fetch_listed(wiki, client, list(entries))
                advance(len(batch))
    blank = roster.newcomers_of(campaign).filter(shown_count=0)
    before = blank.count()
    roster.catch_up(campaign)
    return Counter({None: before - blank.count()}) + wholes.fetch_waiting(campaign, progress)


def refresh(campaign: Campaign) -> None:
    from labeling.newcomers import rescoring  # It rests on rounds, and so on scikit-learn.

    rescoring.refresh(campaign)


def measure(
    campaign: Campaign, batch: Sequence[ListedNewcomer], features: Features
) -> list[bytes | Exclusion]:
    arrivals = [each.arrival for each in batch]
    by_edit: dict[int, float] = {}
    start = None
    if rev_ids := [pk for each in arrivals if not each.scores for pk in each.rev_ids]:
        from labeling.newcomers import rescoring

        by_edit, start = rescoring.as_in_pool(campaign, rev_ids)
    measured: list[bytes | Exclusion] = []
    for each in arrivals:
        scores = each.scores or [by_edit[pk] for pk in each.rev_ids if pk in by_edit]
        facts, place = FirstEdits(scores, start), newcomer.place_of(each.account)
        measured.append(features.extract(facts, place) if scores else Exclusion.NO_TEXT)
    return measured
