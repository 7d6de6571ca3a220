"""Pools of newcomers, from dumps or a live wiki. The lot falls on people, not on edits."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, cast

import msgspec
from django.db import transaction
from django.utils import timezone

from labeling.imports import first_edits
from labeling.imports.dumps import checked_sites
from labeling.models import Campaign, Import, Wiki
from labeling.newcomers import roster
from labeling.newcomers.roster import Arrival
from labeling.sources.api.newcomers import new_accounts
from labeling.sources.dumps import in_history_order, read_all
from labeling.sources.newcomers import (
    Beginner,
    NewcomerSurvey,
    accounts_in,
    lot_of,
    person_with_id,
)
from labeling.sources.pairing import diff_entries
from labeling.sources.sampling import PoolRules, Sample
from labeling.sources.survey import Survey
from labeling.store import hiding, history, pools, wikis
from labeling.support.batching import batches
from labeling.support.locks import lock_wiki
from labeling.support.progress import Progress, Stage, silent
from learner.sampling import rate

RECENT = timedelta(days=30)


def import_dumps(
    campaign: Campaign,
    paths: Sequence[Path],
    rules: PoolRules = PoolRules(),
    progress: Progress = silent,
) -> Import:
    """Nothing is stored until every file has been read through."""
    roster.refuse_other_scale(campaign, from_file=False)
    wiki, paths = campaign.wiki, in_history_order(paths)
    sites = checked_sites(wiki, paths)
    revisions, accounts = read_all(paths, progress, Stage.SURVEY), accounts_in(paths, progress)
    with closing(NewcomerSurvey(revisions, accounts, rules)) as survey:
        found, has_text = survey.count_newcomers(), survey.has_text()
        probability = rate(rules.size, found)
        chosen = [
            each for each in survey.newcomers() if lot_of(wiki.name, each.user_id) < probability
        ]
        own = {rev_id for each in chosen for rev_id in each.rev_ids}
        sample = _history_sample(wiki, survey, rules) if has_text else Sample(wiki.name, 0, 0)
        entries = list(survey.entries(lambda pk, damage: pk in own or sample.is_stored(pk, damage)))
        hidden = dict(survey.hidden())
    for site in sites:
        wikis.remember(wiki, site)
    hiding.erase_hidden(wiki, hidden)

    sampled = [e for e in entries if sample.is_stored(e.rev_id, e.outcome.reverted_for_damage)]
    wanted = [entry for entry in entries if entry.rev_id in own]
    needed = {entry.rev_id: entry for entry in history.unstored(wiki, wanted)}
    for entry in history.refresh_edits(wiki, sampled, sample):
        chance = sample.stored_probability(entry.outcome.reverted_for_damage)
        needed[entry.rev_id] = replace(entry, sample_probability=chance)
    if has_text and needed:
        with closing(read_all(paths, progress, Stage.DIFFS)) as texts:
            history.store_edits(wiki, diff_entries(list(needed.values()), texts))
        history.mark_changed(wiki)
    # What is left is in a stub dump, and waits for its text.
    history.store_edits(wiki, ((entry, None) for entry in history.unstored(wiki, wanted)))
    first_edits.record_outcomes(wiki, wanted)
    sources = pools.describe_files(paths)
    return _add_sample(campaign, chosen, probability, rules, sources=sources, eligible=found)


def plan(campaign: Campaign, rules: PoolRules) -> PoolRules:
    until = rules.until or timezone.now()
    return replace(rules, since=rules.since or until - RECENT, until=until)


def import_wiki(
    campaign: Campaign, rules: PoolRules = PoolRules(), progress: Progress = silent
) -> Import:
    """Accounts made between the rules' dates, or else in the last 30 days."""
    roster.refuse_other_scale(campaign, from_file=False)
    wiki, rules = campaign.wiki, plan(campaign, rules)
    since, until = cast(datetime, rules.since), cast(datetime, rules.until)
    start, end = (int(moment.timestamp()) for moment in (since, until))
    with wikis.connect(wiki) as client:
        user_ids = set(new_accounts(client, start, end))
        chosen, probability = first_edits.sample_accounts(wiki, client, user_ids, rules, progress)
        if chosen and rules.history_size and not first_edits.has_history(wiki):
            first_edits.fetch_history(campaign, client, rules, progress)
    return _add_sample(
        campaign,
        chosen,
        probability,
        rules,
        sources=[{"name": client.url}],
        frame=f"{start}-{end}",
        starts_at=since,
        ends_at=until,
        eligible=round(len(chosen) / probability),
    )


def _history_sample(wiki: Wiki, survey: Survey, rules: PoolRules) -> Sample:
    """For the revert prior. Reverted edits are few, so they have room of their own."""
    reverted, others = (survey.count_eligible(reverted_for_damage=each) for each in (True, False))
    room = rules.history_size / 2
    return Sample(wiki.name, rate(room, reverted), rate(room, others))


@transaction.atomic
def _add_sample(
    campaign: Campaign,
    chosen: Sequence[Beginner],
    probability: float,
    rules: PoolRules,
    **details: Any,
) -> Import:
    """All or nothing, since part of a sample has no known probability."""
    lock_wiki(campaign.wiki)
    roster.refuse_other_scale(campaign, from_file=False)
    report = campaign.imports.create(
        rules=msgspec.to_builtins(rules),
        reverted_probability=probability,
        other_probability=probability,
        **details,
    )
    for batch in batches(chosen):
        items = roster.reserve(campaign, list(map(_arrival, batch)))
        pools.add_tasks(report, items, dict.fromkeys(items, probability))
    pools.open_for_labeling(report)
    return report


def _arrival(beginner: Beginner) -> Arrival:
    person, user_id = person_with_id(beginner.user_id), beginner.user_id
    return Arrival(
        person, person, user_id if user_id > 0 else None, beginner.rev_ids, is_first=True
    )
