"""Which strategy suits a campaign, tried out on its randomly sampled seed labels."""

from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.learning.schedule import enqueue
from labeling.models import Campaign, Comparison, Label, LabelSource, Split, Task
from labeling.models.tasks import PEOPLE

MIN_LABELS, MIN_OF_EACH = 200, 20


def seed_tasks(campaign: Campaign) -> QuerySet[Task]:
    taken_over = Label.objects.filter(task=OuterRef("pk"), original_task__isnull=False)
    return campaign.tasks.judged().filter(
        Q(verdict_source=LabelSource.IMPORTED) | Exists(taken_over.filter(source__in=PEOPLE)),
        added_by__is_random_sample=True,
        split=Split.TRAIN,
        state=Task.State.READY,
    )


def question_to_compare(campaign: Campaign) -> str:
    """The first question with enough seed labels. Refuses with the reason if there is none."""
    verdicts = list(seed_tasks(campaign).values_list("verdict", flat=True))
    if not verdicts:
        raise Refusal(
            _(
                "A fair comparison needs labels on a random sample of items, with their text. "
                "This campaign has none: its volunteers judge what the model chose. "
                "Import some with import_labels --random-sample."
            )
        )
    for target in campaign.form.questionnaire.targets:
        answers = [target.answer_in(verdict) for verdict in verdicts]
        yes, no = answers.count(True), answers.count(False)
        if yes + no >= MIN_LABELS and min(yes, no) >= MIN_OF_EACH:
            return target.name
    raise Refusal(
        _(
            "A comparison needs %(least)d randomly sampled labels outside the audit partition, "
            "with %(each)d of each answer. The %(count)d here are not enough."
        )
        % {"least": MIN_LABELS, "each": MIN_OF_EACH, "count": len(verdicts)}
    )


@transaction.atomic
def request_comparison(campaign: Campaign) -> Comparison:
    question = question_to_compare(campaign)
    campaign.comparisons.exclude(ended_at=None).delete()
    comparison, is_new = campaign.comparisons.get_or_create(defaults={"question": question})
    if is_new:
        transaction.on_commit(partial(enqueue, "compare", comparison.pk))
    return comparison


def restart_lost_comparisons() -> None:
    for pk in Comparison.objects.unclaimed().values_list("pk", flat=True):
        enqueue("compare", pk)
