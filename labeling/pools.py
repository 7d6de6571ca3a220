"""Filling a campaign's pool."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from labeling import audit, history
from labeling.database import batches, update_rows
from labeling.errors import Refusal
from labeling.models import Campaign, Import, Split, Task, Wiki
from labeling.models.tasks import POSITION_BITS
from labeling.progress import Progress, silent
from labeling.schedule import request_round
from labeling.sources.dump_sample import DumpSample
from labeling.sources.dumps import Site, read_site
from labeling.sources.sampling import PoolRules


def import_dumps(
    campaign: Campaign,
    paths: Sequence[Path],
    rules: PoolRules = PoolRules(),
    progress: Progress = silent,
) -> Import:
    """Nothing is written until every file has been read through."""
    wiki = campaign.wiki
    for path in paths:
        _identify(wiki, read_site(path), path)
    found = DumpSample(wiki.name, paths, rules, progress)
    sample = found.sample
    wiki.save(update_fields=["host", "language", "namespaces"])
    history.store_edits(
        wiki, found.diffs(history.refresh_edits(wiki, found.entries, sample)), sample
    )
    report = Import(
        campaign=campaign,
        sources=describe_files(paths),
        rules=asdict(rules),
        eligible=found.reverted + found.others,
        reverted_for_damage=found.reverted,
        excluded=found.excluded,
    )
    pooled = {
        entry.key: sample.pool_rate(entry.outcome.reverted_for_damage)
        for entry in found.entries
        if sample.is_pooled(entry.rev_id, entry.outcome.reverted_for_damage)
    }
    add_tasks(report, pooled)
    return report


def describe_files(paths: Sequence[Path]) -> list[dict[str, Any]]:
    return [{"name": path.name, "size": path.stat().st_size} for path in sorted(paths)]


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
def add_tasks(report: Import, probabilities: Mapping[str, float | None]) -> None:
    """Stored items, by key. All or nothing, since part of a sample has no known probability."""
    campaign = report.campaign
    history.lock_wiki(campaign.wiki)
    report.created_at = timezone.now()
    report.save()
    for keys in batches(probabilities):
        stored = history.stored_items(campaign.wiki, keys).filter(erased_at=None)
        columns = stored.order_by("edit__rev_id").values_list(
            "pk", "key", "in_audit_partition", "text"
        )
        tasks = {
            pk: Task(
                campaign=campaign,
                item_id=pk,
                added_by=report,
                split=Split.AUDIT if is_audit else Split.TRAIN,
                state=Task.State.READY if has_text else Task.State.WAITING,
                pool_probability=probabilities[key],
                position=random.getrandbits(POSITION_BITS),
                vacancies=campaign.labels_per_task,
            )
            for pk, key, is_audit, has_text in columns
        }
        known = campaign.tasks.filter(item__in=tasks).values_list("pk", "item", "pool_probability")
        raised = []
        for task_id, item_id, old in known:
            new = tasks.pop(item_id).pool_probability
            if old and new and new > old:
                raised.append((new, task_id))
        update_rows(Task, ["pool_probability"], raised)
        report.added += len(Task.objects.bulk_create(tasks.values()))
    report.save(update_fields=["added"])
    if report.added:
        audit.shuffle_undrawn(campaign)
    request_round(campaign.pk, at_once=True)
