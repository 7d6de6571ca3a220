"""Newcomers' first edits from a live wiki, with what became of them."""

from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import astuple, fields, replace
from itertools import chain

from labeling.imports import live
from labeling.models import Campaign, Edit, Kind, Wiki
from labeling.sources.api import newcomers as api
from labeling.sources.api.client import Client, Json
from labeling.sources.api.frames import list_frame
from labeling.sources.choices import choose
from labeling.sources.entries import Entry, Outcome
from labeling.sources.newcomers import (
    Beginner,
    lot_of,
    survey_rules,
)
from labeling.sources.sampling import PoolRules
from labeling.sources.survey import Survey
from labeling.store import hiding, history
from labeling.store.fetching import fetch_and_store, fetch_listed
from labeling.store.items import stored_items
from labeling.support.batching import batches
from labeling.support.database import update_rows
from labeling.support.progress import Progress, Stage
from learner.edits import Record

LIVE_HISTORY = 2000  # Edits fetched for the revert prior, where nothing else could score.


def sample_accounts(
    wiki: Wiki, client: Client, user_ids: Collection[int], rules: PoolRules, progress: Progress
) -> tuple[list[Beginner], float]:
    """Those whose first edits are now stored, and the probability that each had."""
    contributions, probability = _draw(wiki, client, user_ids, rules, progress)
    chosen = []
    with progress(Stage.FETCHING, len(contributions)) as advance:
        for batch in batches(contributions, 50):
            chosen += _fetch(wiki, client, {pk: contributions[pk] for pk in batch}, rules)
            advance(len(batch))
    return chosen, probability


def _draw(
    wiki: Wiki, client: Client, user_ids: Collection[int], rules: PoolRules, progress: Progress
) -> tuple[dict[int, list[Json]], float]:
    """Most accounts never edit, so they are tried in order of their lots until there are enough.

    The lot of the first one that there is no room for is everyone's probability.
    """
    drawn: dict[int, list[Json]] = {}
    in_order = sorted(user_ids, key=lambda user_id: lot_of(wiki.name, user_id))
    with progress(Stage.LISTING, min(rules.size, len(in_order))) as advance:
        for user_id in api.people_who_edited(client, in_order):
            if edits := api.first_contributions(client, user_id, rules.namespaces):
                if len(drawn) == rules.size:
                    return drawn, lot_of(wiki.name, user_id)
                drawn[user_id] = edits
                advance(1)
    return drawn, 1


def _fetch(
    wiki: Wiki, client: Client, contributions: dict[int, list[Json]], rules: PoolRules
) -> list[Beginner]:
    """Stores their edits, and returns those of them who have any to show."""
    edits = list(chain.from_iterable(contributions.values()))
    own = {edit["revid"] for edit in edits}
    revisions = api.surroundings(client, edits, rules.revert_radius)
    with closing(Survey(revisions, survey_rules(rules))) as survey:
        # Too short a history to count anyone's record from.
        entries = [replace(e, record=Record()) for e in survey.entries(lambda pk, _: pk in own)]
        hiding.erase_hidden(wiki, dict(survey.hidden()))
    failed = fetch_listed(wiki, client, list(history.unstored(wiki, entries)))
    record_outcomes(wiki, entries)
    usable = {entry.rev_id for entry in entries if entry.key not in failed}
    found = (
        Beginner(user_id, [edit["revid"] for edit in each if edit["revid"] in usable])
        for user_id, each in contributions.items()
    )
    return [each for each in found if each.rev_ids]


def has_history(wiki: Wiki) -> bool:
    sampled = wiki.items.filter(edit__sample_probability__isnull=False)
    trained = wiki.campaigns.filter(kind=Kind.EDIT, current_round__tasks_trained_on__gt=0)
    return trained.exists() or sampled.count() >= LIVE_HISTORY / 2


def fetch_history(campaign: Campaign, client: Client, rules: PoolRules, progress: Progress) -> None:
    """A sample of the period's edits, for the revert prior to learn from."""
    wiki, size = campaign.wiki, min(LIVE_HISTORY, rules.history_size)
    sampler = live.Sampler(campaign, client, rules, progress, size=size)
    frame = sampler.frame
    with progress(Stage.LISTING, int(frame.estimate * frame.share)) as advance:
        listing = list_frame(client, frame, rules.namespaces, advance)
        wanted = replace(survey_rules(rules), size=size)
        choice = choose(wiki.name, listing, wanted, frame_share=frame.share)
    hiding.erase_hidden(wiki, choice.hidden)
    needed = history.refresh_edits(
        wiki, map(sampler.as_far_as_known, choice.entries), choice.sample
    )
    fetch_and_store(wiki, client, needed, progress, choice.sample)


def record_outcomes(wiki: Wiki, entries: Sequence[Entry]) -> None:
    """On edits that are no part of the history sample, and that were stored knowing less."""
    for batch in batches(entries):
        outcomes = {entry.key: entry.outcome for entry in batch}
        listed = stored_items(wiki, outcomes).filter(edit__sample_probability=None)
        rows = [
            (*astuple(outcomes[key]), pk)
            for pk, key, followers in listed.values_list("pk", "key", "edit__followers")
            if outcomes[key].followers >= followers
        ]
        update_rows(Edit, [field.name for field in fields(Outcome)], rows)
