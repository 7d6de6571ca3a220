"""Taking over a Wiki Labels campaign, from its `?tasks` document."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from labeling.campaigns.setup import configure, create_campaign, wiki_named
from labeling.errors import Refusal
from labeling.kinds.views import kind_of_view
from labeling.models import Campaign, OriginalCampaign
from labeling.store import pools
from labeling.support.database import count_on_from
from labeling.support.locks import lock_wiki
from labeling.support.progress import Progress, Stage, silent
from labeling.wikilabels.documents import Document, OldCampaign
from labeling.wikilabels.forms import ReadForm
from labeling.wikilabels.pooling import known_tasks, pool_tasks
from labeling.wikilabels.votes import add_votes

BATCH_SIZE = 5000
KEPT_IDS = range(1, 2**31)
SECOND = timedelta(seconds=1)  # A written date is no more precise.


@dataclass
class Takeover:
    campaign: Campaign
    tasks_added: int = 0
    labels_added: int = 0
    withdrawn: list[str] = field(default_factory=list)  # Why, for each task that cannot be shown.
    notes: list[str] = field(default_factory=list)
    unread: Counter[str] = field(default_factory=Counter)  # Answers unknown to the form, by name.


@transaction.atomic
def import_campaign(
    document: Document,
    form: ReadForm,
    progress: Progress = silent,
    *,
    random_sample: bool = False,
    publish: bool = False,
) -> Takeover:
    """All or nothing. Of a campaign that was taken over before, only what is new is added."""
    old = document.campaign
    lock_wiki(wiki_named(old.wiki))
    takeover = _resume(old, form) or _begin(old, form)
    campaign = takeover.campaign
    if publish and not campaign.is_published:
        configure(campaign, is_published=True)
    # Before any task, as the queue does, so that this cannot deadlock with people who are labeling.
    list(campaign.memberships.select_for_update(no_key=True).order_by("pk"))
    first = campaign.imports.order_by("pk").first()  # A later document is of the same sample.
    report = campaign.imports.create(
        sources=[{"name": document.name, "size": document.size}],
        eligible=len(document.encoded_tasks),
        is_random_sample=random_sample or bool(first and first.is_random_sample),
    )
    with progress(Stage.ADDING, report.eligible) as advance:
        for batch in document.batches(BATCH_SIZE):
            task_ids = known_tasks(campaign, document, batch)
            new = [task for task in batch if task.id not in task_ids]
            task_ids |= pool_tasks(report, document, new, takeover.withdrawn)
            takeover.tasks_added += len(new)
            for vote in add_votes(report, batch, task_ids, form):
                takeover.labels_added += 1
                takeover.unread.update(form.unread(vote.original_data, vote.answers))
            advance(len(batch))
    if takeover.tasks_added or takeover.labels_added:
        report.labelled = report.tasks.labelled().count()
        report.save(update_fields=["labelled"])
        pools.open_for_labeling(report)
    else:
        report.delete()
    return takeover


def _resume(old: OldCampaign, form: ReadForm) -> Takeover | None:
    """Another server's campaign may have the same id, but was not made at the same moment."""
    moments = old.created_at - SECOND, old.created_at + SECOND
    same = Campaign.objects.filter(
        original__number=old.id, wiki__name=old.wiki, created_at__range=moments
    )
    if (campaign := same.first()) is None:
        return None
    ours, theirs = campaign.form.questionnaire, form.questionnaire
    if {each.name for each in ours.targets} != {each.name for each in theirs.targets}:
        raise Refusal(_("Campaign %d was imported with another form.") % campaign.pk)
    return Takeover(campaign)


def _begin(old: OldCampaign, form: ReadForm) -> Takeover:
    notes = list(form.notes)
    is_free = old.id in KEPT_IDS and not Campaign.objects.filter(pk=old.id).exists()
    try:
        info_url = Campaign._meta.get_field("info_url").clean(_as_followed(old.info_url), None)
    except ValidationError:
        info_url = ""
        notes.append(_("“%s” is not a valid address.") % old.info_url)
    campaign = create_campaign(
        id=old.id if is_free else None,
        wiki=old.wiki,
        name=old.name,
        form_name=old.form[:255],
        questionnaire=form.questionnaire,
        allow_duplicate=True,
        kind=kind_of_view(old.view),
        view=old.view,
        info_url=info_url,
        created_at=old.created_at,
        labels_per_task=old.labels_per_task,
        tasks_per_assignment=old.tasks_per_assignment,
        status=Campaign.Status.OPEN if old.active else Campaign.Status.CLOSED,
    )
    count_on_from(campaign)
    OriginalCampaign.objects.create(campaign=campaign, number=old.id)
    if campaign.pk != old.id:
        ids = {"old": old.id, "new": campaign.pk}
        notes.append(_("The id %(old)d is not free, so this is campaign %(new)d.") % ids)
    return Takeover(campaign, notes=notes)


def _as_followed(link: str | None) -> str:
    """By a browser, which takes a title's spaces and a missing scheme in its stride."""
    link = (link or "").strip().replace(" ", "%20")
    return f"https:{link}" if link.startswith("//") else link
