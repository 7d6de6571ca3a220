"""Flagged Revisions approvals, as proxy labels."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Answers
from labeling.imports.seeds import sow
from labeling.models import Campaign, Import, LabelSource
from labeling.sources import approvals
from labeling.sources.api import queries
from labeling.sources.api.client import Client
from labeling.sources.approvals import Review
from labeling.sources.entries import Exclusion
from labeling.store import pools, wikis
from labeling.store.items import reserve_edits
from labeling.support.batching import batches
from labeling.support.locks import ROWS_PER_TURN, turn_to_write
from labeling.support.progress import Progress, Stage, silent


def import_approvals(
    campaign: Campaign,
    paths: Sequence[Path] = (),
    progress: Progress = silent,
    *,
    since: int = 0,
) -> Import:
    """From files, or with none from the wiki's review log."""
    questions = campaign.form.questionnaire.questions
    answers: Answers = {
        q.name: not q.revert_suggests for q in questions if q.revert_suggests is not None
    }
    if not answers:
        raise Refusal(
            _("No question of this form says what a revert, and so an approval, suggests.")
        )
    approved, count = approvals.standing(r for path in paths for r in approvals.from_file(path))
    if not paths or any(review.parent_id is None for review in approved):
        with wikis.connect(campaign.wiki) as client:
            if not paths:
                log = queries.review_log(client, since, int(timezone.now().timestamp()))
                approved, count = approvals.standing(approvals.from_log(log))
            approved = _with_parents(client, approved, progress)
    kept = [review.rev_id for review in approved if review.covers_one_edit]

    report = campaign.imports.create(
        sources=pools.describe_files(paths) or [{"name": _("Review log")}],
        eligible=len(kept),
        excluded={Exclusion.NOT_ONE_EDIT: count - len(kept)} if count > len(kept) else {},
    )
    for rev_ids in batches(kept, ROWS_PER_TURN):
        with turn_to_write(campaign.wiki):
            items = reserve_edits(campaign.wiki, dict.fromkeys(rev_ids))
            pools.add_tasks(report, items, for_volunteers=False)
            sow(report, LabelSource.PROXY, dict.fromkeys(items, answers))
    pools.open_for_labeling(report)
    return report


def _with_parents(client: Client, reviews: list[Review], progress: Progress) -> list[Review]:
    completed = []
    with progress(Stage.CHECKING, len(reviews)) as advance:
        for batch in batches(reviews):
            found = queries.revisions_by_id(
                client, (r.rev_id for r in batch if r.parent_id is None)
            )
            for review in batch:
                if revision := found.get(review.rev_id):
                    review = replace(review, parent_id=revision.parent_id, author=revision.editor)
                completed.append(review)
            advance(len(batch))
    return completed
