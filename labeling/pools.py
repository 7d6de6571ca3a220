"""Filling a campaign's pool."""

import random
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling import audit, history
from labeling.database import batches, update_rows
from labeling.errors import Refusal
from labeling.models import Campaign, Import, Split, Task, Wiki
from labeling.progress import Progress, silent
from labeling.schedule import request_round
from labeling.sources.dumps import Revision, Site, read_revisions, read_site
from labeling.sources.pairing import diff_entries
from labeling.sources.reverts import RADIUS
from labeling.sources.survey import Survey
from learner import sampling


@dataclass(frozen=True)
class PoolRules:
    size: int = 20_000
    reverted_share: float = 0.5
    history_size: int = 50_000
    namespaces: tuple[int, ...] = (0,)
    revert_radius: int = RADIUS


def import_dumps(
    campaign: Campaign,
    paths: Sequence[Path],
    rules: PoolRules = PoolRules(),
    progress: Progress = silent,
) -> Import:
    """Reads the files twice: to choose edits, which writes nothing, and then for their text."""
    wiki = campaign.wiki
    for path in paths:
        _identify(wiki, read_site(path), path)
    revisions = _read(paths, progress, _("Finding reverts"))
    survey = Survey(revisions, namespaces=rules.namespaces, radius=rules.revert_radius)
    with closing(survey):
        reverted = survey.count_eligible(reverted_for_damage=True)
        others = survey.count_eligible(reverted_for_damage=False)
        reverted_rate, other_rate = sampling.pool_rates(
            reverted=reverted, others=others, size=rules.size, reverted_share=rules.reverted_share
        )
        history_rate = sampling.rate(rules.history_size, reverted + others)
        pooled: dict[int, float] = {}
        stored: dict[int, float] = {}

        def is_chosen(rev_id: int, reverted_for_damage: bool) -> bool:
            lot = sampling.lot(wiki.name, rev_id)
            pool_rate = reverted_rate if reverted_for_damage else other_rate
            if lot < pool_rate:
                pooled[rev_id] = pool_rate
            if lot < max(pool_rate, history_rate):
                stored[rev_id] = max(pool_rate, history_rate)
            return rev_id in stored

        unstored = history.refresh_edits(wiki, survey.entries(is_chosen), stored)
        excluded = survey.count_excluded()

    wiki.save()
    with closing(_read(paths, progress, _("Storing diffs"))) as revisions:
        history.store_edits(wiki, diff_entries(unstored, revisions), stored)
    report = Import(
        campaign=campaign,
        sources=describe_files(paths),
        rules=asdict(rules),
        eligible=reverted + others,
        reverted_for_damage=reverted,
        excluded=excluded,
    )
    add_tasks(report, pooled)
    return report


def describe_files(paths: Sequence[Path]) -> list[dict[str, Any]]:
    return [{"name": path.name, "size": path.stat().st_size} for path in sorted(paths)]


def _read(paths: Sequence[Path], progress: Progress, stage: str) -> Generator[Revision, None, None]:
    with progress(stage, sum(path.stat().st_size for path in paths)) as advance:
        for path in paths:
            yield from read_revisions(path, advance)


def _identify(wiki: Wiki, site: Site, path: Path) -> None:
    """Revision ids mean nothing on another wiki. Some old dumps tell only their host."""
    is_named = site.wiki_name != site.host
    theirs, ours = (site.wiki_name, wiki.name) if is_named else (site.host, wiki.host)
    if theirs and ours and theirs != ours:
        raise Refusal(
            _("%(path)s: this dump is from %(theirs)s, but the campaign is on %(ours)s.")
            % {"path": path, "theirs": theirs, "ours": ours}
        )
    wiki.host = site.host[:255] or wiki.host
    wiki.language = site.language[:35] or wiki.language
    wiki.namespaces |= {str(key): name for key, name in site.namespaces.items()}


@transaction.atomic
def add_tasks(report: Import, probabilities: Mapping[int, float]) -> None:
    """All or nothing, since part of a sample has no known probability."""
    campaign = report.campaign
    history.lock_wiki(campaign.wiki)
    report.added, report.created_at = 0, timezone.now()
    report.save()
    for rev_ids in batches(probabilities):
        stored = history.stored_items(campaign.wiki, rev_ids).filter(erased_at=None)
        stored = stored.order_by("edit__rev_id")
        items = {
            pk: (probabilities[int(key)], Split.AUDIT if is_audit else Split.TRAIN)
            for pk, key, is_audit in stored.values_list("pk", "key", "in_audit_partition")
        }
        known = campaign.tasks.filter(item__in=items).values_list("pk", "item", "pool_probability")
        raised = []
        for task_id, item_id, old in known:
            new, _split = items.pop(item_id)
            if old is not None and new > old:
                raised.append((new, task_id))
        update_rows(Task, ["pool_probability"], raised)
        Task.objects.bulk_create(
            Task(
                campaign=campaign,
                item_id=item_id,
                added_by=report,
                split=split,
                pool_probability=probability,
                position=random.getrandbits(62),
                vacancies=campaign.labels_per_task,
            )
            for item_id, (probability, split) in items.items()
        )
        report.added += len(items)
    report.save(update_fields=["added"])
    if report.added:
        audit.shuffle_undrawn(campaign)
        request_round(campaign.pk, at_once=True)
