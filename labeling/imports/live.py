"""Pools of edits from a live wiki."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from math import ceil

import msgspec
from django.utils import timezone

from labeling.models import Campaign, Import
from labeling.sources.api import queries
from labeling.sources.api.client import Client
from labeling.sources.api.frames import Frame, list_frame, recent_start
from labeling.sources.choices import choose
from labeling.sources.entries import Entry
from labeling.sources.revisions import Revision
from labeling.sources.sampling import PoolRules, Sample
from labeling.store import hiding, history, pools, wikis
from labeling.store.fetching import fetch_and_store
from labeling.support.progress import Progress, Stage, silent
from learner.edits import Record

YOUNG = timedelta(hours=48)  # Until then, an edit that stands may yet be reverted.
PREVIEW_EDITS = 200  # Fetched ahead of a large sample, so that labeling can start.
PREVIEW_LISTING = 20_000


def plan_period(campaign: Campaign, rules: PoolRules) -> PoolRules:
    """The rules with both dates set. By default: recent edits not yet sampled from the wiki."""
    until = rules.until or timezone.now().replace(microsecond=0)
    if rules.since:
        return replace(rules, until=until)
    if (last := last_live_import(campaign)) and not rules.until:
        return replace(rules, since=_resume_from(last), until=until)
    with wikis.connect(campaign.wiki) as client:
        start = recent_start(client, int(until.timestamp()), rules.namespaces, rules.size)
    return replace(rules, since=datetime.fromtimestamp(start, until.tzinfo), until=until)


def last_live_import(campaign: Campaign) -> Import | None:
    return campaign.imports.exclude(frame="").filter(is_preview=False).order_by("pk").last()


def import_wiki(
    campaign: Campaign, rules: PoolRules, progress: Progress = silent, *, like: Import | None = None
) -> Import:
    """`rules` has both dates. With `like`, edits get that import's chances, whatever the size."""
    with wikis.connect(campaign.wiki) as client:
        sampler = Sampler(campaign, client, rules, progress, size=None if like else rules.size)
        if like:
            rates = like.reverted_probability, like.other_probability
            return sampler.add(sampler.frame, Sample(campaign.wiki.name, *rates))
        sampler.preview()
        return sampler.add(sampler.frame)


def preview_wiki(campaign: Campaign, rules: PoolRules, progress: Progress) -> Import | None:
    with wikis.connect(campaign.wiki) as client:
        return Sampler(campaign, client, rules, progress, size=rules.size).preview()


class Sampler:
    def __init__(
        self,
        campaign: Campaign,
        client: Client,
        rules: PoolRules,
        progress: Progress,
        *,
        size: int | None,
    ) -> None:
        self.campaign, self.client, self.rules, self.progress = campaign, client, rules, progress
        start, end = (int(moment.timestamp()) for moment in _dates(rules))
        self.frame = Frame.plan(client, campaign.wiki.name, start, end, size)
        self.listings: dict[Frame, list[Revision]] = {}

    def preview(self) -> Import | None:
        """A few edits that the whole sample is sure to hold, if that one is large."""
        rules, frame = self.rules, self.frame
        listed = frame.estimate * frame.share
        room = min(rules.reverted_share, 1 - rules.reverted_share) * rules.size
        if min(room, listed) < 2 * PREVIEW_EDITS or self.campaign.tasks.open().exists():
            return None
        first = frame.thinned(ceil(listed / PREVIEW_LISTING))
        rate = min(PREVIEW_EDITS / (first.estimate * first.share), room / listed / 2)
        sample = Sample(self.campaign.wiki.name, rate, rate, frame_share=first.share)
        report = self.add(first, sample, is_preview=True)
        return report if report.added else None

    def add(
        self, frame: Frame, sample: Sample | None = None, *, is_preview: bool = False
    ) -> Import:
        wiki = self.campaign.wiki
        if frame not in self.listings:
            with self.progress(Stage.LISTING, int(frame.estimate * frame.share)) as advance:
                listing = list_frame(self.client, frame, self.rules.namespaces, advance)
                self.listings = {frame: list(listing)}
        choice = choose(
            wiki.name,
            self.listings[frame],
            self.rules,
            look_up=partial(queries.accounts, self.client),
            frame_share=frame.share,
            sample=sample,
        )
        choice.entries = [self.as_far_as_known(entry) for entry in choice.entries]
        pools.refuse_unknowable_overlap(self.campaign, choice, self.frame.name)
        hiding.erase_hidden(wiki, choice.hidden)
        needed = history.refresh_edits(wiki, choice.entries, choice.sample)
        failed = fetch_and_store(wiki, self.client, needed, self.progress, choice.sample)
        choice.leave_out(failed)
        return pools.add_sample(
            self.campaign,
            choice,
            self.rules,
            sources=[{"name": self.client.url}],
            frame=self.frame.name,
            is_preview=is_preview,
        )

    def as_far_as_known(self, entry: Entry) -> Entry:
        """A listing is too short a history to count anyone's record from."""
        outcome = entry.outcome
        patience = (
            YOUNG if self.rules.revert_window is None else timedelta(hours=self.rules.revert_window)
        )
        stands = outcome.reverted_by is None and not outcome.reverted_for_damage
        if stands and entry.timestamp and timezone.now() - entry.timestamp < patience:
            outcome = replace(outcome, reverted_for_damage=None)
        return replace(entry, record=Record(), outcome=outcome)


def _resume_from(last: Import) -> datetime:
    """Far enough back to decide the edits that were young, where samples may overlap."""
    since, until = _dates(msgspec.convert(last.rules, PoolRules))
    return until + timedelta(seconds=1) if last.frame_share < 1 else max(since, until - YOUNG)


def _dates(rules: PoolRules) -> tuple[datetime, datetime]:
    if rules.since is None or rules.until is None:
        raise ValueError("The period has not been planned")
    return rules.since, rules.until
