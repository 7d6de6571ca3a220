"""Pools of messages, from dumps and live wikis. All in an import have the same chance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from django.db import transaction
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.imports.dumps import checked_sites
from labeling.imports.live import plan_period
from labeling.models import Campaign, Import, Kind, Wiki
from labeling.sources.api import queries
from labeling.sources.api.client import Client
from labeling.sources.api.frames import Frame
from labeling.sources.api.messages import fetch_messages
from labeling.sources.choices import Choice
from labeling.sources.dumps import in_history_order, read_all
from labeling.sources.entries import Exclusion
from labeling.sources.messages import USER_TALK, Found, Posted, ruled_out
from labeling.sources.revisions import Revision
from labeling.sources.sampling import PoolRules, Sample
from labeling.sources.talk_survey import TalkSurvey
from labeling.store import hiding, items, pools, wikis
from labeling.support.batching import batches
from labeling.support.progress import Advance, Progress, Stage, silent
from labeling.talk import storing
from labeling.talk.storing import Keyed, key_of
from learner.sampling import lot, rate

EDITS_PER_TALK_EDIT = 10  # Roughly. A frame's size counts every namespace.


def import_dumps(
    campaign: Campaign,
    paths: Sequence[Path],
    rules: PoolRules = PoolRules(),
    progress: Progress = silent,
) -> Import:
    """No message is stored until every file has been read through."""
    wiki, paths, rules = campaign.wiki, in_history_order(paths), _for_talk(rules)
    sites = checked_sites(wiki, paths)
    namespaces = {str(key): name for site in sites for key, name in site.namespaces.items()}
    with closing(TalkSurvey(wiki.name, rules)) as survey:
        survey.read(read_all(paths, progress, Stage.SURVEY), wiki.namespaces | namespaces)
        if not (count := survey.count()) and survey.excluded[Exclusion.NO_TEXT]:
            raise Refusal(_("Messages need a dump with text. This one is a stub."))
        for site in sites:
            wikis.remember(wiki, site)
        hiding.erase_hidden(wiki, survey.hidden)
        share = rate(rules.size, count)
        choice = _choice(Sample(wiki.name, share, share), count, survey.excluded, survey.period())
        pools.refuse_unknowable_overlap(campaign, choice)
        with progress(Stage.ADDING, min(count, rules.size)) as advance:
            keys = _store(wiki, survey.sample(share), advance)
    return _add(campaign, choice, rules, keys, sources=pools.describe_files(paths))


def plan(campaign: Campaign, rules: PoolRules) -> PoolRules:
    return plan_period(campaign, _for_talk(rules))


def import_wiki(campaign: Campaign, rules: PoolRules, progress: Progress = silent) -> Import:
    """Only its text tells whether an edit is a message, so `rules.size` counts the edits read."""
    wiki, rules = campaign.wiki, plan(campaign, rules)
    since, until = cast(datetime, rules.since), cast(datetime, rules.until)
    start, end = int(since.timestamp()), int(until.timestamp())
    with wikis.connect(wiki) as client:
        frame = Frame.plan(client, wiki.name, start, end, rules.size * EDITS_PER_TALK_EDIT)
        with progress(Stage.LISTING, 0) as advance:
            listed = list(_list(client, frame, advance))
        reasons = _reasons(client, listed, rules)
        rev_ids = [rev_id for rev_id, reason in reasons.items() if reason is None]
        share = rate(rules.size, len(rev_ids))
        choice = _choice(
            Sample(wiki.name, share, share, frame_share=frame.share),
            len(rev_ids),
            Counter(filter(None, reasons.values())),
            _period(listed),
        )
        pools.refuse_unknowable_overlap(campaign, choice, frame.name)
        hiding.erase_hidden(wiki, {each.id: each.text_hidden for each in listed if each.is_hidden})
        drawn = [rev_id for rev_id in rev_ids if lot(wiki.name, rev_id) < share]
        with progress(Stage.FETCHING, len(drawn)) as advance:
            fetched = fetch_messages(client, drawn, wiki.namespaces)
            keys = _store(wiki, _counted(fetched, choice, advance))
    return _add(campaign, choice, rules, keys, sources=[{"name": client.url}], frame=frame.name)


def _for_talk(rules: PoolRules) -> PoolRules:
    return replace(rules, namespaces=(USER_TALK,))


def _list(client: Client, frame: Frame, advance: Advance) -> Iterator[Revision]:
    for first, after_last in frame.stretches():
        for reply in queries.revisions_between(client, first, after_last - 1, [USER_TALK]):
            yield from reply
            advance(len(reply))


def _reasons(
    client: Client, listed: Sequence[Revision], rules: PoolRules
) -> dict[int, Exclusion | None]:
    """Why each revision is left out, if it is."""
    editors = set() if rules.bots else {each.editor for each in listed if each.editor}
    accounts = queries.accounts(client, editors)
    bots = {name for name in editors if rules.is_bot(name, accounts.get(name))}
    return {each.id: Exclusion.BOT if each.editor in bots else ruled_out(each) for each in listed}


def _period(listed: Sequence[Revision]) -> tuple[datetime, datetime] | None:
    times = [datetime.fromtimestamp(each.timestamp, UTC) for each in listed]
    return (min(times), max(times)) if times else None


def _counted(
    fetched: Iterable[tuple[int, Found]], choice: Choice, advance: Advance
) -> Iterator[Posted]:
    """Each edit was counted as one message until it was read."""
    for _rev_id, found in fetched:
        advance(1)
        if isinstance(found, Exclusion):
            choice.excluded[found] += 1
            choice.others -= 1
        else:
            choice.others += len(found) - 1
            yield from found


def _choice(
    sample: Sample,
    count: int,
    excluded: Counter[Exclusion],
    period: tuple[datetime, datetime] | None,
) -> Choice:
    return Choice(
        sample,
        entries=[],
        reverted=0,
        others=count,
        excluded=excluded,
        period=period,
        hidden={},
        has_text=True,
    )


def _store(wiki: Wiki, messages: Iterable[Posted], advance: Advance = lambda _: None) -> list[str]:
    keys: list[str] = []
    for batch in batches(Keyed(key_of(each), each) for each in messages):
        storing.store(wiki, batch)
        keys += (each.key for each in batch)
        advance(len(batch))
    return keys


@transaction.atomic
def _add(
    campaign: Campaign, choice: Choice, rules: PoolRules, keys: list[str], **details: Any
) -> Import:
    """All or nothing, since part of a sample has no known probability."""
    report = pools.add_sample(campaign, choice, rules, **details)
    for batch in batches(keys):
        stored = items.look_up(campaign.wiki, batch, Kind.MESSAGE)
        pools.add_tasks(report, stored, dict.fromkeys(batch, report.other_probability))
    pools.open_for_labeling(report)
    return report
